"""Printing only what a pack adds or changes, with its own wording and pictures."""

import pypdfium2 as pdfium
import pytest

import startable
from startable import printing
from startable.engine import internal, packs
from tests.packs.photos import BLUE, RED, is_near, phone_photo
from tests.packs.test_pictures import PICTURED, pictured_pack
from tests.printing.reading import Printed, load

TACTIC = """[tactics.dive]
name = "Dive"
character = "gata"
when = "turn"
effects = [{ do = "draw" }]
text = "Swoop on the <b>deck</b>."
"""


def only_pack(game_id, folder):
    game = startable.load(game_id, pack=folder)
    shown = packs.pictures_of([packs.read_pack(folder)], internal.content(game))
    return Printed(game, "letter", pictures=shown, only_pack=True)


def images_on(page):
    return list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def test_one_card_takes_one_page_with_its_own_words_and_its_picture_upright(tmp_path):
    (tmp_path / "dive.jpg").write_bytes(phone_photo())
    (tmp_path / "a.toml").write_text(f"game = 'aristeia'\nformat = 2\n{TACTIC}image = 'dive.jpg'")
    printed = only_pack("aristeia", tmp_path)
    [text] = printed.texts
    assert "Tactics (1)" in text and "Swoop on the <b>deck</b>." in text and "Draw 1" not in text
    assert "unofficial" in text and b"SecretPhone" not in printed.printout.pdf
    page = printed.pdf[0].render().to_pil().convert("RGB")
    pixels = [page.getpixel((x, y)) for y in range(page.height // 2) for x in range(0, page.width // 2, 9)]
    reds, blues = ([n for n, pixel in enumerate(pixels) if is_near(pixel, colour)] for colour in (RED, BLUE))
    assert reds and blues and max(reds) < min(blues)


def test_only_the_further_copies_are_printed_and_what_is_gone_is_named(tmp_path):
    game = load("void", tmp_path, 'remove = ["artifacts.gm"]\ncards.bend.count = 20')
    [text] = Printed(game, only_pack=True).texts
    assert "Path cards (3)" in text and "Take out: GM=9." in text  # 17 are built in


def test_many_cards_keep_their_backs_on_the_other_side(tmp_path):
    printed = Printed(load("void", tmp_path, "cards.bend.count = 37"), only_pack=True)
    assert (printed.numbers("Path cards"), printed.numbers("Path cards: backs")) == ([1], [2])
    assert "on the other side of the page before it" in printed.texts[0]


def test_a_changed_scenario_is_printed_without_the_others(tmp_path):
    [text] = Printed(load("aristeia", tmp_path, "scenarios.blitz.rounds = 4"), only_pack=True).texts
    assert "after Round 4" in text and text.count("The end.") == 1


def test_without_a_change_there_is_nothing_to_print():
    with pytest.raises(startable.BadInput, match="same as the built-in"):
        printing.render(startable.load("void"), only_pack=True)


@pytest.mark.parametrize("game_id", PICTURED)
def test_each_games_pictures_are_printed(tmp_path, game_id):
    printed = only_pack(game_id, pictured_pack(game_id, tmp_path))
    drawn = [image.get_bitmap().to_pil().convert("RGB") for page in printed.pdf for image in images_on(page)]
    assert {round(image.getpixel((0, 0))[0] / 50) for image in drawn} == set(range(len(PICTURED[game_id])))
