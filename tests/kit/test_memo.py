import pytest
from markupsafe import Markup

from startable.kit.drawing import memo
from startable.kit.drawing import tags as h


class Thing:
    def __init__(self, name=""):
        self.name = name


@memo.memoized
def paragraph(content):
    return h.p[getattr(content, "name", content)]


def test_markup_is_not_mistaken_for_the_same_letters_as_text():
    assert paragraph(Markup("<b>")) == "<p><b></p>"
    assert paragraph("<b>") == "<p>&lt;b&gt;</p>"


def test_a_list_is_looked_up_by_what_it_holds_now():
    words = ["a"]
    first = paragraph(words)
    words.append("b")
    assert paragraph(words) == "<p>ab</p>"
    assert paragraph(["a"]) is first


def test_only_a_constant_object_is_cached_and_only_while_its_owner_lives():
    owner, thing = Thing(), Thing("a")
    assert paragraph(thing) is not paragraph(thing)
    memo.declare_constant(owner, thing)
    assert paragraph(thing) is paragraph(thing)
    del owner
    thing.name = "b"
    assert paragraph(thing) == "<p>b</p>"


def test_a_closure_is_refused():
    with pytest.raises(TypeError, match="more than its arguments"):
        memo.memoized(lambda: 1)


@memo.memoized
def page(letter, length):
    return {"lines": [letter * length]}


def test_the_store_is_bounded_and_keeps_what_is_in_use():
    memo.clear()
    used, unused, length = paragraph("used"), paragraph("unused"), memo.MAX_BYTES // 10
    for letter in "abcdefghijkl":
        page(letter, length)
        assert paragraph("used") is used
        assert length < memo.usage.bytes <= memo.MAX_BYTES
    assert paragraph("unused") is not unused


def test_a_result_too_large_for_the_store_is_drawn_and_drives_nothing_out():
    small = paragraph("small")
    assert len(page("x", memo.MAX_BYTES)["lines"][0]) == memo.MAX_BYTES
    assert paragraph("small") is small
