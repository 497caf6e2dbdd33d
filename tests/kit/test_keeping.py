import weakref

from startable.kit.drawing import keeping


class Thing:
    pass


@keeping.kept(4)
def drawing(piece):
    return [piece]


def test_a_piece_is_kept_only_as_long_as_its_artist():
    artist, piece = Thing(), Thing()
    keeping.forget_with(artist)
    assert drawing(piece) is drawing(piece)
    held = weakref.ref(piece)
    del piece
    assert held() is not None
    del artist
    assert held() is None
