from components import Content, Damaged, Events, Notice


def test_each_reader_sees_each_event_of_its_type_once_and_in_order():
    events = Events(Content())
    eager, slow = events.reader(Damaged), events.reader(Damaged)
    events.emit(Damaged(1, 1))
    assert list(eager) == [Damaged(1, 1)]
    events.emit(Notice("not for them"))
    events.emit(Damaged(2, 2))
    assert list(eager) == [Damaged(2, 2)]
    assert list(slow) == [Damaged(1, 1), Damaged(2, 2)]
    assert list(slow) == []
