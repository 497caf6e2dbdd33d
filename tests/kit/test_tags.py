import html

import htpy
import pytest
from markupsafe import Markup

from startable.kit.drawing import controls, tags


@pytest.mark.parametrize("text", ["<script>", "a&amp;b", 'say "x"', "it's", "a>b", "plain", ""])
def test_elements_are_written_as_htpy_writes_them(text):
    def build(h):
        return h.div(".a.b", {"data-x": text, "data-none": None}, aria_label=text, hidden=False, tabindex=0)[
            text, 0, None, True, [Markup("<i></i>"), (h.b[text] for _ in range(2))], h.i, htpy.em[text],
            h.p("#code", class_=[text, {"on": 1, "off": 0}]), h.p(class_={"off": False}), h.p(class_=text),
        ]  # fmt: skip

    assert build(tags) == str(build(htpy))


def test_markup_in_an_attribute_is_text():
    assert tags.b(title=Markup('"><i>'))[None] == '<b title="&#34;&gt;&lt;i&gt;"></b>'


def test_wide_letters_are_written_in_ascii_and_read_back_whole():
    written = tags.escaped("Zoë – 星 🎲 &")
    assert written.isascii()
    assert html.unescape(written) == "Zoë – 星 🎲 &"


def test_a_route_is_written_as_a_spot_is_whichever_of_its_texts_needs_escaping():
    for place in range(4):
        label, action, path, warning = ('"<é' if number == place else "plain" for number in range(4))
        spot = controls.spot(label, actions=(action, "stop"), path=path, warning=warning)
        assert controls.route(label, (action, "stop"), path, warning) == tags.attributes_text(spot)
