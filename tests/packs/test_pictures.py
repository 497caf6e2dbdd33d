"""A pack's pictures: what is made of them, how they are found, and what is refused."""

import struct
import unicodedata
import zlib

import pytest
from PIL import Image, ImageCms

import startable
from startable.engine import internal, packs
from startable.engine.content_versions import content_digest
from startable.engine.errors import BadPack
from startable.engine.packs import named_pictures, pictures
from startable.engine.packs.keys import tree_of
from startable.engine.registry import assemble, find_title
from startable.engine.scene import Company, symbols_of
from tests.packs.photos import BLUE, RED, is_near, opened, phone_photo, plain, saved
from tests.packs.test_reading import zipped
from tests.packs.writing import content_of

VOID = find_title("void")


def toml(name):
    return f"game = 'void'\nformat = 2\n[cards.pit]\nimage = '{name}'".encode()


def picture_of(pack):
    laid = packs.apply_packs(VOID, [pack])
    return laid.pictures[laid.content.cards["pit"].image]


def refusal_of(read):
    with pytest.raises(BadPack) as error:
        picture_of(read())
    [mistake] = error.value.mistakes
    assert (mistake.path, mistake.line) == (("cards", "pit", "image"), 4)
    return mistake.problem


def test_a_phones_photo_is_turned_upright_and_shrunk_and_loses_its_metadata():
    data = pictures.checked(phone_photo())
    image = opened(data)
    assert (image.format, image.size) == ("WEBP", (600, 800))
    assert is_near(image.getpixel((300, 100)), RED) and is_near(image.getpixel((300, 700)), BLUE)
    assert b"SecretPhone" not in data and not image.getexif()


PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (plain(kind="WEBP"), RED),
        (plain() + b"<script>", RED),
        (saved(Image.new("RGB", (9, 9), RED).quantize()), RED),
        (saved(Image.new("RGB", (9, 9), RED).convert("CMYK"), "JPEG"), RED),
        (saved(Image.new("RGB", (9, 9), RED), "JPEG", icc_profile=PROFILE, progressive=True), RED),
        (saved(Image.new("RGB", (9, 9), RED), icc_profile=b"no profile"), RED),
        (saved(Image.new("I;16", (9, 9), 0x8000)), (128, 128, 128)),
        (saved(Image.new("RGBA", (9, 9), (*RED, 100))), (*RED, 100)),
        (saved(Image.new("RGB", (9, 9), RED), save_all=True, append_images=[Image.new("RGB", (9, 9))]), RED),
        (saved(Image.new("RGB", (9, 9), RED), "MPO", save_all=True, append_images=[Image.new("RGB", (9, 9))]), RED),
        (saved(Image.new("RGB", (5000, 1), RED)), RED),
    ],
    ids=[
        "webp",
        "trailer",
        "palette",
        "cmyk",
        "profile",
        "bad-profile",
        "16-bit",
        "translucent",
        "animated",
        "two-lenses",
        "a-line",
    ],
)
def test_each_kind_of_picture_keeps_its_colour_and_nothing_else(data, colour):
    made = pictures.checked(data)
    assert is_near(opened(made).convert("RGBA").getpixel((0, 0)), colour)
    assert b"<script>" not in made and "icc_profile" not in opened(made).info


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + plain()[24:29]
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png_that_claims(4001, 4000), "4,001 by 4,000 pixels, and a PNG or WebP may have 16 megapixels"),
        (png_that_claims(60_000, 60_000), "far more than 50 megapixels"),
        (plain() + bytes(12_000_000), "may have 12,000,000"),
        (plain()[:-20], "damaged"),
        (plain()[:50] + b"\xff" + plain()[51:], "damaged"),
        (phone_photo()[:5000], "damaged"),
        (plain(kind="WEBP")[:40], "damaged"),
        (plain(kind="GIF"), "not a PNG, JPEG or WebP"),
        (b"<svg onload='x'/>", "not a PNG, JPEG or WebP"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"", "empty"),
    ],
    ids=range(11),
)
def test_a_picture_that_is_huge_damaged_or_no_picture_is_refused_at_its_key(data, cause):
    assert cause in refusal_of(lambda: packs.read_upload([("a.toml", toml("pit.png")), ("pit.png", data)]))


@pytest.mark.parametrize("name", ["Épée.png", "épée.PNG", "art/Épée.png", "./art/Épée.png", "art\\Épée.png"])
def test_a_picture_is_found_in_a_folder_a_zip_and_an_upload_as_a_mac_makes_them(tmp_path, name):
    stored = unicodedata.normalize("NFD", "Épée.png")
    files = [("My pack/a.toml", toml(name)), (f"My pack/art/{stored}", plain()), ("My pack/unused.png", b"junk")]
    files.append((f"__MACOSX/My pack/art/._{stored}", b"\0\5\x16\7"))
    for path, data in files:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    stand_in = "#" * len(stored.encode())  # so that the name is written without the flag for UTF-8
    archive = zipped([(path.replace(stored, stand_in), data) for path, data in files])
    (tmp_path / "mine.zip").write_bytes(archive.replace(stand_in.encode(), stored.encode()))
    read = [packs.read_pack(tmp_path / "My pack"), packs.read_pack(tmp_path / "mine.zip"), packs.read_upload(files)]
    assert [picture_of(pack) for pack in read] == [pictures.checked(plain())] * 3


def test_of_two_pictures_of_one_name_the_one_beside_the_toml_is_meant_and_else_neither():
    files = [("p/one/a.toml", toml("x.png")), ("p/one/x.png", plain(BLUE)), ("p/two/x.png", plain())]
    assert picture_of(packs.read_upload(files)) == pictures.checked(plain(BLUE))
    assert "Give its folder too" in refusal_of(lambda: packs.read_upload([("p/a.toml", toml("x.png")), *files[1:]]))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../outside.png", "may not lead out"),
        ("art/../../outside.png", "may not lead out"),
        ("{outside}", "may not lead out"),
        ("C:\\Pictures\\pit.png", "may not lead out"),
        ("link.png", "link to something outside"),
        ("pit.jpg", "no such file. Did you mean 'pit.png'?"),
    ],
)
@pytest.mark.parametrize("given", ["pack", "pack/a.toml"])
def test_no_path_leaves_the_pack(tmp_path, given, name, cause):
    (tmp_path / "pack").mkdir()
    (tmp_path / "outside.png").write_bytes(plain())
    (tmp_path / "pack/pit.png").write_bytes(plain())
    (tmp_path / "pack/link.png").symlink_to(tmp_path / "outside.png")
    (tmp_path / "pack/a.toml").write_bytes(toml(name.format(outside=tmp_path / "outside.png")))
    assert cause in refusal_of(lambda: packs.read_pack(tmp_path / given))


def test_a_zip_is_not_unpacked_past_the_limits():
    archive = zipped([("a.toml", toml("pit.png")), ("pit.png", bytes(13_000_000))])
    assert "13,000,000 bytes" in refusal_of(lambda: packs.read_upload([("a.zip", archive)]))


@pytest.mark.parametrize(
    ("module", "limit", "most", "cause"),
    [
        (pictures, "MAX_PICTURES", 1, "at most 1 pictures"),
        (named_pictures, "MAX_TOTAL_BYTES", len(plain(BLUE)), "Make them smaller"),
        (pictures, "MAX_KEPT_BYTES", len(pictures.checked(plain(BLUE))), "even when shrunk"),
    ],
)
def test_all_of_a_packs_pictures_together_are_limited(monkeypatch, module, limit, most, cause):
    monkeypatch.setattr(module, limit, most)
    text = toml("pit.png").replace(b"[cards.pit]", b"[technology]\nimage = 'cube.png'\n[cards.pit]")
    with pytest.raises(BadPack, match=f"cards.pit.image: .*{cause}"):
        picture_of(packs.read_upload([("a.toml", text), ("cube.png", plain(BLUE)), ("pit.png", plain())]))


def test_a_state_opens_after_its_picture_has_changed_and_its_piece_keeps_its_source(tmp_path):
    (tmp_path / "a.toml").write_bytes(toml("pit.png"))
    (tmp_path / "pit.png").write_bytes(plain())
    game = startable.load("void", pack=tmp_path / "a.toml")
    (tmp_path / "pit.png").write_bytes(plain(BLUE))
    state = game.new(seed=1)
    assert startable.load("void", pack=tmp_path).from_json(state.to_json()).view(0) == state.view(0)
    assert internal.content(game).cards["pit"].source == packs.content_of(VOID).cards["pit"].source


def test_a_token_on_the_arena_has_its_own_picture():
    text = b"game = 'aristeia'\nformat = 2\ntokens.smoke = { name = 'Fog', image = 'fog.png' }"
    content = packs.content_of(find_title("aristeia"), [packs.read_upload([("a.toml", text), ("fog.png", plain())])])
    shown = internal.artist(assemble(find_title("aristeia"), None, {}, content)).components()
    assert f'href="pictures/{pictures.id_of(pictures.checked(plain()))}"' in shown


def test_a_record_opens_without_the_pictures_that_it_cannot_hold():
    text = toml("pit.png") + b"\ncount = 6"
    content = packs.content_of(VOID, [packs.read_upload([("a.toml", text), ("pit.png", plain())])])
    opened_again = packs.content_from(VOID, tree_of(content))
    assert not pictures.ids_in(opened_again) and content_digest(opened_again) == content_digest(content)


PICTURED = {
    "void": ["technology", "cards.pit", "cards.bend", "artifacts.gm"],
    "reynoldsworld": ["maps.standard"],
    "ether3d6": ["cards.stage1", "cards.outcome3", "awards.research"],
    "aristeia": ["characters.gata", "tactics.swerve"],
    "masseffect": ["squadmates.shepard", "loot.grenade", "factions.cerberus.minions.trooper"],
}
PICTURED["masseffect"] += ["factions.cerberus.elites.warden", "factions.cerberus.hazards.volley"]


def pictured_pack(game_id, folder):
    """Gives each of the game's `PICTURED` a picture of its own."""
    lines = [f"game = '{game_id}'\nformat = 2"]
    for number, key in enumerate(PICTURED[game_id]):
        (folder / f"{number}.png").write_bytes(plain((50 * number, 200, 0)))
        lines.append(f"{key}.image = '{number}.png'")
    (folder / "pack.toml").write_text("\n".join(lines))
    return folder


@pytest.mark.parametrize("game_id", PICTURED)
def test_every_page_of_a_table_has_every_picture_whatever_it_holds(tmp_path, game_id):
    game = startable.load(game_id, pack=pictured_pack(game_id, tmp_path))
    artist, ids = internal.artist(game), pictures.ids_in(internal.content(game))
    onlooker = artist.scene(internal.view(game.new(seed=1), None), [], Company(["A"] * game.players))
    page = symbols_of(artist) + "".join(onlooker.board.values())
    assert len(ids) == len(PICTURED[game_id])
    assert {each for each in ids if f'href="pictures/{each}"' in page} == ids


@pytest.mark.parametrize(
    ("game_id", "keys"),
    [
        ("void", "technology cards.pit artifacts.gm"),
        ("aristeia", "characters.gata characters.gata.actions.dazzle tactics.swerve scenarios.blitz"),
        ("masseffect", "squadmates.shepard abilities.rifle loot.grenade factions.cerberus.hazards.volley"),
        ("masseffect", "factions.cerberus.minions.trooper factions.cerberus.elites.warden"),
    ],
)
def test_a_pieces_own_wording_is_shown(game_id, keys):
    content = content_of(game_id, "\n".join(f"{key}.text = 'Words for {key}!'" for key in keys.split()))
    shown = internal.artist(assemble(find_title(game_id), None, {}, content)).components()
    assert [key for key in keys.split() if f"Words for {key}!" not in shown] == []
