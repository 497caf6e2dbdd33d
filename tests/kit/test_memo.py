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


def test_only_a_fixed_object_is_remembered_and_only_while_its_owner_lives():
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


def test_the_store_is_bounded_and_keeps_what_is_in_use(monkeypatch):
    memo.forget()
    monkeypatch.setattr(memo, "MAX_BYTES", 10_000)
    used, unused = paragraph("used"), paragraph("unused")
    for number in range(100):
        paragraph(str(number) * 200)
        assert paragraph("used") is used
        assert memo.usage.bytes <= 10_000
    assert paragraph("unused") is not unused


@memo.memoized
def numbered(number):
    return {"page": LONG, "number": [str(number) * 100]}


LONG = "x" * 50_000


def test_a_long_text_counts_once_for_as_long_as_any_result_holds_it(monkeypatch):
    memo.forget()
    for number in range(10):
        numbered(number)
    assert 50_000 + 10 * 100 < memo.usage.bytes < 2 * 50_000
    monkeypatch.setattr(memo, "MAX_BYTES", 0)
    paragraph("drives out the rest")
    assert memo.usage.bytes == 0
