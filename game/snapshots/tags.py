"""The plain data that values are encoded as, which MessagePack can hold.

None, a bool, a number, a string and bytes stand for themselves. Any other value is a list that begins with a
`Tag`. An object that has an identity is `[OBJECT, index]`, into a table in which each appears once, so two
fields that shared an object still share it when they are decoded.
"""

from enum import IntEnum


class Tag(IntEnum):
    """What follows each is given beside it. A class is given by its name."""

    TUPLE = 0  # The items
    OBJECT = 1  # An index into the table
    ROOT = 2  # The name of a part of the simulation, such as its world
    ENUM = 3  # Class, value
    NAMED_TUPLE = 4  # Class, the items
    PHRASE = 5  # English, template, plural, context, arguments
    LARGE_INT = 6  # Hexadecimal digits
    RANGE = 7  # Start, stop, step
    BLOCK = 8  # The key of a block state
    DEFINITION = 9  # The name of a table of the content, and the name of an entry
    PACKED = 10  # The bytes of a `msgspec.Raw`
    FUNCTION = 11  # The name of a mod's function, or of a class
    METHOD = 12  # The object, the method's name
    OUTSIDE = 13  # The name of a class that is no part of the state

    # These begin the rows of the table.
    SEQUENCE = 20  # Class, the items, a deque's greatest length
    SET = 21  # Class, the items
    MAPPING = 22  # Class, keys and values in turn, the name of a defaultdict's factory
    RECORD = 23  # Class, the fields by name
    CUSTOM = 24  # Class, the state
    VECTOR = 25  # Class, bytes
    ARRAY = 26  # Type, shape, bytes, whether it is writable
    COLUMN = 27  # The fields of a `ColumnState` by name
    SECTION = 28  # Little-endian bytes: those of every cell, or of one if all are alike
    NUMPY_RANDOM = 29  # The state of a `numpy.random.Generator`
