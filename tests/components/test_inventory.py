from components import Inventory, ItemStack


def test_matching_stacks_are_topped_up_before_empty_slots_are_used():
    inventory = Inventory([None, ItemStack("dirt", 60), ItemStack("sand", 1)])
    assert inventory.add(ItemStack("dirt", 10)) is None
    assert inventory.slots == [ItemStack("dirt", 6), ItemStack("dirt", 64), ItemStack("sand", 1)]


def test_what_does_not_fit_is_given_back():
    assert Inventory([None]).add(ItemStack("dirt", 70)) == ItemStack("dirt", 6)


def test_only_equal_data_stacks():
    inventory = Inventory([None, None])
    for wear in (1, 2, 1):
        inventory.add(ItemStack("dirt", 1, {"wear": wear}))
    assert [stack.count for stack in inventory.slots] == [2, 1]


def test_taking_the_last_item_empties_the_slot():
    inventory = Inventory([ItemStack("dirt", 2)])
    assert [inventory.take(0), inventory.take(0, 5), inventory.take(0)] == [ItemStack("dirt")] * 2 + [None]
