"""Writes a game's built-in content out as a pack to edit."""

import json
import re
import textwrap
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec import inspect

from startable.engine.encoding import decode_text
from startable.engine.errors import BadInput, some_of
from startable.engine.packs.glossary import WIDTH, json_schema, legend
from startable.engine.packs.keys import Tree, join, type_at
from startable.engine.packs.layers import built_in_files
from startable.engine.packs.parsing import parse
from startable.engine.packs.reading import FORMAT
from startable.engine.title import Title

SCHEMA_FILE = "pack.schema.json"

_INTRODUCTION = """\
A part of the content of "{name}". Edit it, or delete this file to keep the built-in part.
`startable pack check` lists any mistakes, and `startable serve --pack` plays it."""
_REPLACE = """\
These hold only what is written below, so a piece that you delete is gone. Without this list, whatever you
leave out stays as it is built in."""


def export(title: Title[Any, Any], folder: Path) -> list[Path]:
    """Writes the pack's files: all of them or none, and never over an existing one."""
    texts = exported(title)
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = (path.name for path in folder.iterdir())
        present = sorted(name for name in names if name.lower() == SCHEMA_FILE or name.lower().endswith(".toml"))
        if present:
            raise BadInput(f"{folder} already holds {some_of(present)}. Nothing was written; name a new folder.")
        for name, text in texts.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                written.append(folder / name)
                file.write(text)
    except (OSError, ValueError) as error:
        if isinstance(error, BadInput):
            raise
        for path in written:
            path.unlink()
        cause = "it is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
        raise BadInput(f"Cannot write a pack in {folder}: {cause}.") from None
    return written


def exported(title: Title[Any, Any]) -> dict[str, str]:
    """The text of each file, by its name. Each TOML file is a whole pack by itself."""
    files = built_in_files(title)
    trees = [parse(file).tree for file in files]
    spread = Counter(section for tree in trees for section in tree)
    texts = {}
    for file, tree in zip(files, trees, strict=True):
        body = decode_text(file.data).replace("\r\n", "\n")
        parts = [
            f"#:schema ./{SCHEMA_FILE}\n" + _comment(_INTRODUCTION.format(name=title.name)),
            f'game = "{title.id}"\nformat = {FORMAT}\n# name = "What tables call this pack"',
            _replace_list(title, tree, spread),
            _comment("\n".join(["What the keys mean", *legend(title, list(tree))])),
            body.strip(),
        ]
        texts[file.name] = "\n\n".join(filter(None, parts)) + "\n"
    return {**texts, SCHEMA_FILE: json.dumps(json_schema(title), indent=2) + "\n"}


def _replace_list(title: Title[Any, Any], tree: Tree, spread: Counter[str]) -> str:
    """The file's `replace` list. A table that spans files is listed by piece, so deleting one file removes nothing."""
    tables = [section for section in tree if isinstance(type_at(title, section), inspect.DictType)]
    keys = [key for t in tables for key in ([t] if spread[t] == 1 else [join(t, word) for word in tree[t]])]
    listed = textwrap.fill(f"replace = {json.dumps(keys)}", WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return f"{_comment(_REPLACE)}\n{listed}" if keys else ""


def _comment(text: str) -> str:
    return re.sub(r"(?m) +$", "", textwrap.indent(text, "# ", lambda line: True))
