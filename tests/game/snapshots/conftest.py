from msgspec import msgpack

from game import snapshots


def as_data(snapshot):
    """As another process would read it."""
    return msgpack.decode(msgpack.encode(snapshots.to_data(snapshot)))


def restore_data(box, data, **options):
    box.restore(snapshots.from_data(data, box.simulation, **options))


def future(box, ticks=45, every=15):
    digests = [box.digest()]
    for _ in range(ticks // every):
        box.step(every)
        digests.append(box.digest())
    return digests
