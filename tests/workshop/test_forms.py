"""What the schemas tell the editor's forms."""

import re

import msgspec
import pytest

import startable
from startable.server.workshop import jobs

TOML_WORDS = re.compile(r'three quotes|\w = ["t]|TOML')


def form_of(game_id):
    return msgspec.json.decode(jobs.form(game_id))


def nodes(node):
    yield node
    for inner in [*node.get("items", ()), *filter(None, (node.get("item"), node.get("id")))]:
        yield from nodes(inner)


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_every_field_has_a_control_of_its_own_and_help_for_someone_who_knows_no_toml(game_id):
    form = form_of(game_id)
    fields = [field for group in form["groups"] for field in group["fields"]]
    sections = {field["key"] for field in form["groups"][0]["fields"]}
    assert [field["key"] for field in fields if not field["help"] or TOML_WORDS.search(field["help"])] == []
    assert [field["key"] for field in fields if any(node["kind"] == "other" for node in nodes(field["node"]))] == []
    tables = {node["table"] for field in fields for node in nodes(field["node"]) if node.get("table")}
    assert {table.partition(".")[0] for table in tables} <= sections | {""}
    for group in form["groups"]:
        if "selector" in group:
            (selector,) = (field for field in group["fields"] if field["key"] == group["selector"])
            assert {choice["value"] for choice in selector["node"]["choices"]} == set(group["keys"])


def test_a_choice_has_its_label_and_its_row_of_the_docstring_in_the_order_of_the_schema():
    (card,) = (group for group in form_of("void")["groups"] if group.get("selector") == "effect")
    effects = next(field for field in card["fields"] if field["key"] == "effect")["node"]["choices"]
    assert [choice["label"] for choice in effects] == ["Nothing", "Drain", "Refresh", "Pit", "Boulders"]
    assert effects[1]["help"] == "Whoever discovers it loses `amount` energy."


def test_a_game_of_another_package_needs_no_notes(toy):
    form = form_of("toy")
    assert [(field["label"], field["node"]["kind"]) for field in form["groups"][0]["fields"]] == [
        ("Rounds", "number"),
        ("Seconds", "number"),
    ]
    body = b'{"name": "Long", "pieces": {"rounds": 9}}'
    assert jobs.download("toy", body, {}).data == b'game = "toy"\nformat = 2\nname = "Long"\nrounds = 9\n'
