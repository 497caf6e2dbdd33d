"""`startable print`, with packs and with mistakes."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pypdfium2 as pdfium
import pytest
import reportlab
from reportlab.pdfbase.ttfonts import TTFontFile

import startable
from startable import printing
from startable.cli.app import main
from startable.engine import extras, internal
from startable.engine.registry import find_title
from startable.kit.drawing.paper.parts import Cutout, Cutouts, PrintSet
from startable.printing import fonts

OLD = b"the old file"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("old.pdf").write_bytes(OLD)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["startable", "print", *line.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", dict)


def test_a_pack_and_a_setting_are_printed_and_their_text_stays_text(run, no_system_fonts):
    pack = """game = "void"
format = 1
name = "Évé"
energy.head_start = [0, 3]
[cards.pit]
name = "<b>&amp;</text> (a) \\\\"
[artifacts.drill]
name = "Cafe\u0301 漢"
"""
    Path("pack.toml").write_text(pack, "utf-8")
    status, out, err = run("void --paper Letter --pack pack.toml --set cards.pit.count=11 -o old.pdf")
    assert err.startswith("Warning: No font here has these characters, which are printed as ?: U+6F22 in '漢'.")
    assert "--font" in err
    pdf = pdfium.PdfDocument("old.pdf")
    first, *rest = (" ".join(page.get_textpage().get_text_range().split()) for page in pdf)
    assert (status, out.split(".pdf")[0]) == (0, f"Wrote {len(pdf)} pages to old")
    assert sum("Path cards: backs" in text for text in rest) == 5  # 81 cards, 20 to a page
    assert pdf[0].get_size() == pytest.approx((612, 792))
    assert "Changed by Évé and --set" in first
    assert "cards.pit.count is 11, not 5." in first
    assert "U+6F22" in first
    assert "Starting energy: 3 more for whoever plays second." in first
    assert "".join(text for text in rest if "Path cards" in text).replace(" ", "").count("<b>&amp;</text>(a)\\") == 11
    assert "Café ?" in " ".join(rest)
    assert sorted(path.name for path in Path().iterdir()) == ["old.pdf", "pack.toml"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("viod -o old.pdf", "Did you mean 'void'?"),
        ("void --paper a3 -o old.pdf", "Choose from: a4, letter."),
        ("void --set cards.pit.count=-1 -o old.pdf", "cards.pit.count"),
        ("void --set cards -o old.pdf", "--set takes KEY=VALUE"),
        ("void --pack none.toml -o old.pdf", "none.toml"),
        ("void --font none.ttf -o old.pdf", "is not a file"),
        ("void --font old.pdf -o old.pdf", "cannot be embedded"),
        ("void -o nowhere/new.pdf", "Cannot write nowhere"),
        ("void -o pack.toml", "ends in .pdf"),
        ("void", "--output"),
        ("toy -o old.pdf", "Sealed bids has nothing to print"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_old_file(run, toy, line, message):
    status, out, err = run(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert message in err
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"old.pdf": OLD}


def test_a_full_disk_leaves_the_old_file(run, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(printing, "render", lambda *given: printing.Printout(b"new", 1, ()))
    monkeypatch.setattr("os.fsync", full)
    status, _, err = run("void -o old.pdf")
    assert (status, "No space left on device" in err) == (2, True)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"old.pdf": OLD}


def test_without_the_extra_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    status, _, err = run("void -o old.pdf")
    assert (status, "needs the print extra" in err) == (2, True)


def test_every_game_but_the_toy_has_something_to_print(toy):
    assert [game_id for game_id in startable.game_ids() if not printing.is_printable(find_title(game_id))] == ["toy"]


def test_a_sixth_game_prints_the_same_each_time_and_hears_of_text_too_small(toy, monkeypatch):
    def print_set(content, setter):
        card = Cutout(setter.block(["Too many words. " * 30], (1, 1, 18, 18)))
        return PrintSet(parts=[Cutouts(name="Bids", note="", size=(20, 20), pieces=[card])], bring=[], at_the_table=[])

    game = startable.load("toy")
    monkeypatch.setattr(internal.title(game), "part", lambda name: SimpleNamespace(print_set=print_set))
    printout = printing.render(game)
    assert (printout.pages, printout.pdf) == (2, printing.render(game).pdf)
    (warning,) = printout.warnings
    assert "is set very small: 'Too many words." in warning


def test_a_font_of_ones_own_supplies_what_ours_lacks(no_system_fonts):
    sample, vera = (Path(reportlab.__file__).parent / "fonts" / name for name in ("hb-test.ttf", "Vera.ttf"))
    only_there = TTFontFile(sample).charToGlyph.keys() - TTFontFile(vera).charToGlyph.keys()
    extra = min(filter(str.isalpha, map(chr, only_there)))
    without, given = fonts.Fonts(), fonts.Fonts([sample])
    assert [run.text for run in without.runs(f"a {extra}", False)] == ["a ?"]
    assert [run.text for run in given.runs(f"a {extra}", False)] == ["a ", extra]
    assert (len(without.warnings()), given.warnings()) == (1, [])


def test_hebrew_is_turned_round_or_else_reported(monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    plain = fonts.Fonts()
    plain.runs("אבג", False)
    assert "uharfbuzz" in plain.warnings()[-1]
    monkeypatch.undo()
    pytest.importorskip("uharfbuzz")
    faces = fonts.Fonts()
    seen = "".join(run.text for run in faces.runs("אבג דה", False))
    if faces.warnings():
        pytest.skip("This computer has no Hebrew font.")
    assert seen == "הד גבא"
