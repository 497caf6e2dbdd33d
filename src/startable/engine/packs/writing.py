"""Writes several packs and settings as one file, which holds only what differs from the built-in content."""

from collections.abc import Sequence
from typing import Any

from startable.engine.packs.idle import idle_keys
from startable.engine.packs.keys import Tree, join
from startable.engine.packs.layers import apply_packs, built_in_tree
from startable.engine.packs.reading import FORMAT, LENIENT_FORMAT, Pack
from startable.engine.title import Title


def write_pack(title: Title[Any, Any], packs: Sequence[Pack], name: str = "Tuned") -> str:
    import tomlkit  # loading a game never needs it

    directives: dict[str, list[str]] = {"remove": [], "replace": []}
    result = apply_packs(title, packs)
    leftovers = [] if result.idle else [idle.key for idle in idle_keys(title, result.content)]
    changes = _without(_difference(built_in_tree(title), result.tree, "", directives), "", leftovers)
    header = {
        "game": title.id,
        "format": LENIENT_FORMAT if result.idle else FORMAT,
        "name": name,
        **{directive: keys for directive, keys in directives.items() if keys},
    }

    def drawn(value: Any) -> Any:
        """Keeps a map as lines that can be edited."""
        if isinstance(value, dict):
            return {word: drawn(item) for word, item in value.items()}
        if isinstance(value, str) and value.endswith("\n") and "'''" not in value and " \n" not in value:
            return tomlkit.value(f"'''\n{value}'''")
        return value

    return tomlkit.dumps({**header, **drawn(changes)})


def _without(value: Any, key: str, leftovers: list[str]) -> Any:
    """Drops the keys in `leftovers`, which a later change left idle. Lists are written whole, so may hold some."""
    if isinstance(value, dict):
        kept = (word for word in value if join(key, word) not in leftovers)
        return {word: _without(value[word], join(key, word), leftovers) for word in kept}
    if isinstance(value, list):
        places = (place for place in range(len(value)) if join(key, str(place)) not in leftovers)
        return [_without(value[place], join(key, str(place)), leftovers) for place in places]
    return value


def _difference(old: Tree, new: Tree, key: str, directives: dict[str, list[str]]) -> Tree:
    directives["remove"] += [join(key, word) for word in old if word not in new]
    difference: Tree = {}
    for word, value in new.items():
        before = old.get(word)
        if not (isinstance(value, dict) and isinstance(before, dict)):
            if value != before:
                difference[word] = value
        elif _reordered(before, value):
            directives["replace"].append(join(key, word))
            difference[word] = value
        elif inner := _difference(before, value, join(key, word), directives):
            difference[word] = inner
    return difference


def _reordered(old: Tree, new: Tree) -> bool:
    """Whether merging, which keeps old pieces first, would give another order. The order decides the deal."""
    if not all(isinstance(value, dict) for value in new.values()):
        return False
    return list(new) != [word for word in {**old, **new} if word in new]
