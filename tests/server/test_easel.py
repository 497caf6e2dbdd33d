"""Only what a page lacks travels to it."""

from startable.kit.drawing.tags import span, spliced
from startable.server.easel import Easel


def sent(easel, part):
    patch = easel.patches({"panels": {"sheet": part}}).get("panels")
    return patch and patch.changed["sheet"]


def test_a_spliced_part_reads_as_its_text_and_only_its_new_pieces_are_sent():
    easel, first = Easel(), spliced("<p>", spliced("a", "b"), "</p>")
    assert (first, span[first]) == ("<p>ab</p>", "<span><p>ab</p></span>")
    assert sent(easel, first) == ["<p>", "a", "b", "</p>"]
    assert sent(easel, spliced("<p>", "c", "a", "</p>")) == [0, "c", 1, 3]
    assert sent(Easel(), first) == ["<p>", "a", "b", "</p>"]


def test_places_count_in_the_pieces_that_were_last_sent_whatever_came_between():
    easel = Easel()
    sent(easel, spliced("<p>", "a", "b", "</p>"))
    assert sent(easel, spliced("<p>ab", "</p>")) is None
    assert sent(easel, "<hr>") == "<hr>"
    assert sent(easel, spliced("<p>", "b", "</p>")) == [0, 2, 3]
