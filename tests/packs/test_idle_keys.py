"""What becomes of a key that the rules would ignore: format 2 refuses it, and format 1 names it and plays on."""

import json
import subprocess
import sys
import warnings

import pytest
from typer.testing import CliRunner

import startable
from startable.cli.app import app
from startable.engine import internal, packs
from startable.engine.errors import BadPack
from startable.engine.packs import keys
from startable.engine.registry import assemble, find_title
from startable.games.aristeia.scene import words as aristeia_words
from startable.games.masseffect.scene import words as masseffect_words
from tests.packs.proofs.plays import Play
from tests.packs.writing import content_of, mistakes_in, pack_of
from tests.printing.reading import Printed

ARISTEIA, VOID = find_title("aristeia"), find_title("void")
HALO = """[characters.gata.skills.halo]
name = "Halo"
when = "before-roll"
needs = ["defending"]
effects = [{ do = "replace", who = "allies", range = [1, 2], dice = "green green" }]
"""
HALO_KEYS = [f"characters.gata.skills.halo.effects.0.{word}" for word in ("who", "range")]


def lenient(game_id, text):
    return packs.apply_packs(find_title(game_id), [pack_of(game_id, text, 1)])


@pytest.fixture
def halo(tmp_path):
    (path := tmp_path / "halo.toml").write_text(f'game = "aristeia"\nformat = 1\n{HALO}')
    return path


def test_format_2_refuses_each_idle_key_by_its_name_and_line():
    mistakes = mistakes_in("aristeia", HALO)
    assert [(m.key, m.file, m.line) for m in mistakes] == [(key, "my.toml", 7) for key in HALO_KEYS]
    assert mistakes[0].problem == "replace ignores `who`. It takes dice, against. Leave it out."


def test_format_1_warns_of_each_idle_key_and_plays_as_if_it_were_not_there(halo):
    with pytest.warns(UserWarning, match="replace ignores") as caught:
        game = startable.load("aristeia", pack=halo, teams="random")
    assert [(str(w.message).partition(":")[0], w.filename, w.lineno) for w in caught] == [
        (key, str(halo), 7) for key in HALO_KEYS
    ]
    plain = content_of("aristeia", HALO.replace('who = "allies", range = [1, 2], ', ""))
    play = Play(game, 3, 2000)
    assert not play.differs_from(assemble(ARISTEIA, 2, {"teams": "random"}, plain))
    assert play.differs_from(startable.load("aristeia", teams="random"))


def test_a_records_content_keeps_its_idle_keys_and_opens_without_a_word():
    content = lenient("aristeia", HALO).content
    with warnings.catch_warnings(action="error"):
        assert packs.content_from(ARISTEIA, keys.tree_of(content)) == content
    assert content.characters["gata"].skills["halo"].effects[0].who == "allies"


def test_check_names_them_in_words_and_in_json(halo):
    def check(*flags):
        return CliRunner().invoke(app, ["pack", "check", str(halo), "--games", "0", *flags])

    said, found = check().stdout, json.loads(check("--json").stdout)
    assert all(f"line 7: {key}: " in said for key in HALO_KEYS)
    assert said.endswith("No mistakes found, but the rules ignore 2 keys.\n")
    assert (found["format"], found["mistakes"], [idle["key"] for idle in found["idle"]]) == (1, [], HALO_KEYS)
    assert found["changes"][0]["key"] == "characters.gata.skills.halo"
    assert found["set_ups"][0]["players"] == 2
    halo.write_text(halo.read_text().replace("format = 1", "format = 2"))
    refused = check("--json")
    assert isinstance(refused.exception, BadPack)
    assert [mistake["key"] for mistake in json.loads(refused.stdout)["mistakes"]] == HALO_KEYS


def test_another_command_names_each_once_and_keeps_its_json_clean(halo):
    arguments = ["compare", "aristeia", "--pack", halo, "--vs", "core.move_cost=1", "--games", "2", "--bots", "random"]
    command = [sys.executable, "-m", "startable", *arguments, "--workers", "1", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=halo.parent)
    assert [done.stderr.count(f"{key}: ") for key in HALO_KEYS] == [1, 1]
    assert json.loads(done.stdout)


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_the_built_in_content_has_no_idle_key(game_id):
    title = find_title(game_id)
    whole = packs.Pack("all", "all", game_id, packs.layers.built_in_tree(title))
    assert packs.content_of(title, [whole]) == packs.as_played(title, packs.content_of(title))


def test_a_key_that_a_pack_only_inherits_is_not_held_against_it():
    assert content_of("void", 'cards.cloud.effect = "pit"').cards["cloud"].effect == "pit"
    assert [m.key for m in mistakes_in("void", 'cards.cloud = { effect = "pit", amount = 6 }')] == [
        "cards.cloud.amount"
    ]


def test_a_key_that_worked_until_a_later_pack_is_not_held_against_either():
    def then(text, key, value):
        return packs.content_of(VOID, [pack_of("void", text), packs.read_setting("void", key, value)])

    assert then("cards.cloud.amount = 9", "cards.cloud.effect", "pit").cards["cloud"].effect == "pit"
    assert then("cards.pit.amount = 9", "cards.pit.effect", "drain").cards["pit"].amount == 9
    with pytest.raises(BadPack, match=r"my\.toml, line 3: cards\.pit\.amount"):
        then("cards.pit.amount = 9", "cards.pit.count", "4")


def test_a_setting_is_refused_even_on_top_of_a_pack_of_format_1():
    with pytest.raises(BadPack, match=r"--set cards\.pit\.amount: "):
        packs.content_of(VOID, [pack_of("void", "", 1), packs.read_setting("void", "cards.pit.amount", "2")])


def test_a_change_that_keeps_an_inherited_effect_from_ever_happening_is_refused():
    (mistake,) = mistakes_in("aristeia", 'characters.lunah.actions.suppress.roll = ""')
    assert (mistake.key, mistake.line) == ("characters.lunah.actions.suppress.switches.graze", 3)


def test_a_written_pack_can_be_read_again_whatever_was_idle():
    def again(*laid):
        return packs.read_upload([("a.toml", packs.write_pack(ARISTEIA, laid).encode())])

    assert again(pack_of("aristeia", HALO, 1)).format == 1
    written = again(packs.read_setting("aristeia", "tactics.shock.effects.0.do", "damage"))
    effect = packs.content_of(ARISTEIA, [written]).tactics["shock"].effects[0]
    assert (written.format, effect.do, effect.state) == (2, "damage", None)


def card(effects, more=""):
    return f'tactics.x = {{ name = "X", when = "turn", effects = [{effects}]{more} }}'


HEAL = '{ do = "heal", who = "target" }'
IDLE = [
    ("void", "artifacts.drill.doubles = true", "artifacts.drill.doubles"),
    ("void", 'cards.tee.effect = "drain"', "cards.tee.effect"),
    ("aristeia", card('{ do = "heal" }', ', target = "ally"'), "tactics.x.target"),
    ("aristeia", card(HEAL, ', target = "enemy", range = [0, 0]'), "tactics.x.range"),
    ("aristeia", card(HEAL, ', target = "ally", range = [19, 20]'), "tactics.x.range"),
    ("aristeia", card('{ do = "damage", who = "enemies", range = [0, 0] }'), "tactics.x.effects.0.range"),
    ("aristeia", "tactics.flare.sight = false", "tactics.flare.sight"),
    ("aristeia", 'characters.gata.switches.feint.effects.0.dice = "S red"', "feint.effects.0.dice"),
    ("aristeia", 'tactics.adamantine.effects.0.dice = "S !"', "tactics.adamantine.effects.0.dice"),
    ("aristeia", 'tactics.adamantine.effects.0.who = "self"', "tactics.adamantine.effects.0.who"),
    ("aristeia", "characters.wild-bill.actions.attack.switches.again.range = [0, 1]", "switches.again.range"),
    (
        "aristeia",
        'characters.lunah.switches.pierce = { needs = ["opposed", "agility"], range = [2, 9] }',
        "pierce.range",
    ),
    ("aristeia", "special_actions.pass.range = [0, 0]", "special_actions.pass.range"),
    ("aristeia", 'scenarios.conquest.bench.zones = "not-scoring"', "scenarios.conquest.bench.zones"),
    ("aristeia", 'scenarios.frenzied-dance.bench.zones = "not-home"', "scenarios.frenzied-dance.bench.zones"),
    (
        "masseffect",
        "abilities.order = { name = 'O', owner = 'tali', effect = 'order', amount = 1, range = 1 }",
        "order.range",
    ),
    ("masseffect", "abilities.long-rifle.cost = 3\nabilities.long-rifle.boosted = true", "long-rifle.boosted"),
    ("masseffect", "abilities.override.effect = 'attack'", "abilities.override.effect"),
    ("masseffect", "abilities.rifle.range = 0", "abilities.rifle.range"),
    ("masseffect", "abilities.override.effect = 'armour'", "abilities.override.effect"),
    ("masseffect", "loot.intel.effect = 'heal'", "loot.intel.effect"),
    ("masseffect", "loot.grenade.range = 0", "loot.grenade.range"),
    ("masseffect", "factions.reaper.hazards.horn = { count = 2, escalation = true }", "horn.escalation"),
    ("masseffect", "epilogues.dawn.readiness = 16", "epilogues.dawn.readiness"),
    ("masseffect", 'missions.1c.preliminary.tasks = [{ goal = "hold" }]', "1c.preliminary.tasks.0.goal"),
    ("masseffect", 'missions.1a.story.2.after = "loyalty"', "1a.story.2.after"),
    ("masseffect", 'missions.3b.story.1.when = { goal = "escort", count = 1 }', "3b.story.1.when.goal"),
    ("masseffect", "missions.3a.story.2.ability = true", "3a.story.2.ability"),
    ("masseffect", 'missions.1a.areas.z = "Nowhere"', "1a.areas.z"),
]


@pytest.mark.parametrize(("game_id", "text", "key"), IDLE, ids=[key for _, _, key in IDLE])
def test_a_value_that_could_never_count_is_refused_in_format_2_and_named_in_format_1(game_id, text, key):
    (refused,) = mistakes_in(game_id, text)
    assert refused.key.endswith(key)
    assert lenient(game_id, text).idle == [refused]


@pytest.mark.parametrize(
    ("effects", "more", "said"),
    [
        ('{ do = "draw", who = "enemies", may = true, each = true }', "", "in your turn: draw 1 Tactic"),
        ('{ do = "heal", range = [1, 2] }', ", range = [1, 3]", "in your turn: heal 1 on your character"),
        ('{ do = "heal", against = ["burning"] }, { do = "draw" }', "", "in your turn: draw 1 Tactic"),
        ('{ do = "draw" }', ', against = ["burning"]', "in your turn if the target has Burning: do nothing"),
        ('{ do = "recover", amount = 2 }', "", "in your turn: take back a discarded Tactic 2 times"),
    ],
)
def test_a_card_says_only_what_it_does(effects, more, said):
    box = internal.rules(assemble(ARISTEIA, 2, {}, lenient("aristeia", card(effects, more)).content)).box
    assert aristeia_words.rule(box, box.tactic_named["x"]) == said


def test_a_sheet_and_a_story_say_only_what_they_do():
    text = "abilities.barrier.line = true\nabilities.flare.splash = 2"
    text += "\nmissions.1a.story.0.choices = [{ text = 'Rest.', heal = 2, intel = 1 }]"
    box = internal.rules(assemble(find_title("masseffect"), 1, {}, lenient("masseffect", text).content)).box
    said = [masseffect_words.ability(box.ability_named[word]) for word in ("barrier", "flare")]
    assert said == ["restore 3 shields, within 4", "2 damage, biotic, all within 3"]
    (choice,) = masseffect_words.choices(box, box.mission_named["1a"], 0)
    assert masseffect_words.consequences(box, choice) == "+1 intel"


def test_a_printout_says_only_what_the_rules_do():
    def printed(text):
        return " ".join(Printed(assemble(ARISTEIA, 2, {}, lenient("aristeia", text).content)).texts)

    assert "range 11–12" in printed("special_actions.pass.range = [11, 12]")
    assert "range 11–12" not in printed("special_actions.capture.range = [11, 12]")
