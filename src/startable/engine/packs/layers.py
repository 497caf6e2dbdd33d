"""Applies packs to a game's built-in content, and checks the result by its types and the game's `validation`."""

import dataclasses
import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec

from startable.engine.errors import MAX_MISTAKES, BadPack, Mistake, choose_from, quote
from startable.engine.packs.files import File
from startable.engine.packs.first_format import EarlierContentWarning, bases
from startable.engine.packs.idle import idle_keys, is_written, warn_of
from startable.engine.packs.keys import Tree, content_type, index_in, is_within, join, split
from startable.engine.packs.named_pictures import by_id, with_picture_ids
from startable.engine.packs.outline import Spot
from startable.engine.packs.parsing import parse
from startable.engine.packs.pictures import ids_in, without_pictures
from startable.engine.packs.reading import LENIENT_FORMAT, Pack
from startable.engine.packs.sources import mark_changes
from startable.engine.packs.validation import UNUSABLE, Validation, refusal_of
from startable.engine.title import Title

ContentT = TypeVar("ContentT")

_REMOVED = object()


@dataclasses.dataclass(frozen=True)
class Applied(Generic[ContentT]):
    """The result of applying packs to the built-in content."""

    tree: Tree
    """The content as plain tables and lists, without defaults."""
    content: ContentT
    idle: Sequence[Mistake]
    """The keys that do nothing, in packs of the format that allows them."""
    note: str
    """What the packs take from the first version of the built-in content, as a sentence. Empty if nothing."""
    pictures: Mapping[str, bytes]
    """Those that the content shows and the packs hold, by id."""


def content_of(title: Title[Any, ContentT], packs: Sequence[Pack] = (), base: Tree | None = None) -> ContentT:
    """The built-in content with each pack laid over it. Raises BadPack with every mistake, and warns of idle keys.

    `base` is an earlier version's built-in content, to use instead. Idle keys are then not looked for.
    """
    if not packs:
        original: ContentT = built_in(title) if base is None else msgspec.convert(base, title.content_type)
        return original
    result = apply_packs(title, packs, base)
    warn_of(result.idle)
    if result.note and base is None:
        warnings.warn(result.note, EarlierContentWarning, stacklevel=1)
    return result.content


def content_from(title: Title[Any, ContentT], tree: Tree, origin: str = "the content") -> ContentT:
    """Builds content from a complete tree that came from outside, such as in a record. It is checked as a pack is.

    Such a tree comes without the pictures that it names, so its pieces get the built-in art.
    """
    _, content, mistakes = _checked(title, without_pictures(tree), Validation())
    if content is None or mistakes:
        raise BadPack([dataclasses.replace(mistake, file=origin) for mistake in mistakes])
    return content


def apply_packs(title: Title[Any, ContentT], packs: Sequence[Pack], base: Tree | None = None) -> Applied[ContentT]:
    """Like `content_of`, but it lists the idle keys instead of warning of them."""
    tree, content, note = _apply_and_check(title, packs, built_in_tree(title) if base is None else base)
    idle: list[Mistake] = []
    refused: list[Mistake] = []
    if packs and base is None:
        for pack, mistake in _idle_keys_by_pack(title, packs, content):
            (idle if pack.format == LENIENT_FORMAT else refused).append(mistake)
    if refused:
        raise BadPack(_in_order(refused))
    marked = mark_changes(content, content_of(title, (), base))
    return Applied(tree, marked, _in_order(idle), note, pictures_of(packs, tree))


def unchecked_tree(title: Title[Any, Any], pack: Pack) -> Tree:
    """The built-in content with a pack laid over it, whatever its values are. A refused picture keeps its name.

    Raises BadPack if some of the pack could not be read or has nothing to apply to.
    """
    tree, mistakes = deepcopy(built_in_tree(title)), list(pack.mistakes)
    changes, _ = with_picture_ids(title, pack.changes, [picture for picture in pack.pictures if picture.data])
    _apply(tree, dataclasses.replace(pack, changes=changes), mistakes)
    if mistakes:
        raise BadPack(mistakes)
    return tree


def pictures_of(packs: Sequence[Pack], content: object) -> dict[str, bytes]:
    """The packs' pictures that the content shows, by id."""
    held = by_id(picture for pack in packs for picture in pack.pictures)
    return {picture_id: held[picture_id] for picture_id in sorted(ids_in(content) & held.keys())} if held else {}


def _idle_keys_by_pack(
    title: Title[Any, Any], packs: Sequence[Pack], content: object
) -> Iterator[tuple[Pack, Mistake]]:
    """Each idle key that is some pack's fault, and that pack."""

    @cache
    def idle_after(count: int) -> set[str] | None:
        try:
            return {
                idle.key for idle in idle_keys(title, _apply_and_check(title, packs[:count], built_in_tree(title))[1])
            }
        except BadPack:
            return None

    for idle in idle_keys(title, content):
        blamed = _last_to_write(packs, idle.key)
        if idle.only_if_written:
            if blamed is None:
                continue
            before = idle_after(blamed + 1) if blamed + 1 < len(packs) else None
            if before is not None and idle.key not in before:
                continue  # it worked until a later pack changed a key beside it
        else:
            blamed = _last_to_change(packs, idle.key)
        pack = packs[-1 if blamed is None else blamed]
        yield pack, _locate(Mistake(idle.key, idle.problem), [pack])


def _last_to_write(packs: Sequence[Pack], key: str) -> int | None:
    return next((index for index in reversed(range(len(packs))) if is_written(packs[index].changes, key)), None)


def _last_to_change(packs: Sequence[Pack], key: str) -> int | None:
    """The last pack to give that key or, failing that, a key in the nearest table around it."""
    while key and _last_to_write(packs, key) is None:
        key = key.rpartition(".")[0]
    return _last_to_write(packs, key)


def _in_order(mistakes: Sequence[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: (mistake.file, mistake.line))


def _apply_and_check(title: Title[Any, ContentT], packs: Sequence[Pack], base: Tree) -> tuple[Tree, ContentT, str]:
    """Applies the packs to `base`, and returns the tree, its content and a note. Raises BadPack with every mistake."""
    refusals: list[BadPack] = []
    for each in bases(title, packs, base):
        try:
            return *_apply_over(title, packs, each.tree), each.note
        except BadPack as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _apply_over(title: Title[Any, ContentT], packs: Sequence[Pack], base: Tree) -> tuple[Tree, ContentT]:
    tree = deepcopy(base)
    validation = Validation([key for pack in packs for key in pack.replace])
    mistakes: list[Mistake] = []
    for pack in packs:
        if pack.game != title.id:
            problem = f"this is a pack for {quote(pack.game)}, not for {title.id!r}."
            raise BadPack([_locate(Mistake("game", problem), [pack])])
        for mistake in pack.mistakes:
            validation.mark_invalid(mistake.key)
        changes, found = with_picture_ids(title, pack.changes, pack.pictures)
        _apply(tree, dataclasses.replace(pack, changes=changes), found)
        mistakes += [*pack.mistakes, *(_locate(mistake, [pack]) for mistake in found)]
    tree, content, found = _checked(title, tree, validation)
    mistakes += [_locate(mistake, packs) for mistake in found]
    if content is None or mistakes:
        raise BadPack(_in_order(mistakes))
    return tree, content


@cache
def built_in(title: Title[Any, Any]) -> Any:
    return msgspec.convert(built_in_tree(title), title.content_type)


@cache
def built_in_tree(title: Title[Any, Any]) -> Tree:
    tree: Tree = {}
    for file in built_in_files(title):
        document = parse(file)
        if document.mistakes:
            raise BadPack(document.mistakes)
        _merge(tree, document.tree, "", [])
    return tree


def built_in_files(title: Title[Any, Any]) -> list[File]:
    found = (file for file in (title.folder / "content").iterdir() if file.name.endswith(".toml"))
    return sorted(File(file.name, file.read_bytes()) for file in found)


def _checked(
    title: Title[Any, ContentT], tree: Tree, validation: Validation
) -> tuple[Tree, ContentT | None, list[Mistake]]:
    normalized = validation.normalize(tree, content_type(title), "", built_in_tree(title))
    if normalized is UNUSABLE:
        return tree, None, validation.mistakes
    try:
        content = msgspec.convert(normalized, title.content_type)
    except msgspec.ValidationError as error:
        return tree, None, [*validation.mistakes, refusal_of(error)]
    checks = title.part("validation")
    found = [] if checks is None else dict.fromkeys(checks.mistakes(content))
    return normalized, content, validation.mistakes + [m for m in found if not validation.follows_from_another(m)]


def _apply(tree: Tree, pack: Pack, mistakes: list[Mistake]) -> None:
    """Applies one pack in place. List items are removed last, so that its indexes count the items as they were."""
    shortened: list[list[Any]] = []
    for directive, keys in (("remove", pack.remove), ("replace", pack.replace)):
        found = [_find(tree, directive, key, pack, mistakes) for key in dict.fromkeys(keys)]
        for holder, slot, key in filter(None, found):
            if directive == "replace" and _mentions(pack.changes, key):
                holder[slot] = {}
            elif directive == "remove" and (given := _given_again(pack.changes, key)):
                file, spot = pack.spots.get(given, (pack.origin, Spot(0)))
                problem = f"`remove` lists {quote(key)}, but this puts it back. Delete it here instead."
                mistakes.append(Mistake(given, problem, file, spot.line))
            elif isinstance(holder, list):
                holder[slot] = _REMOVED
                shortened.append(holder)
            else:
                del holder[slot]
    _merge(tree, pack.changes, "", mistakes)
    for items in shortened:
        items[:] = [item for item in items if item is not _REMOVED]


def _given_again(changes: Any, key: str) -> str:
    """The key, if `changes` sets it, or the key of a whole list that holds it. Empty if neither."""
    reached = ""
    for word in split(key):
        if isinstance(changes, list):
            break
        if not isinstance(changes, dict) or word not in changes:
            return ""
        changes, reached = changes[word], join(reached, word)
    return reached


def _find(tree: Tree, directive: str, key: str, pack: Pack, mistakes: list[Mistake]) -> tuple[Any, Any, str] | None:
    """The table or list that holds a key, and the key's place in it."""
    holder: Any = None
    slot: Any = None
    value: Any = tree
    for word in split(key):
        holder, slot = value, index_in(value, word) if isinstance(value, list) else word
        if slot is None or not isinstance(holder, dict | list) or (isinstance(holder, dict) and slot not in holder):
            if len(mistakes) <= MAX_MISTAKES and not (directive == "replace" and _mentions(pack.changes, key)):
                hint = choose_from(word, holder) if isinstance(holder, dict) else ""
                file, spot = pack.spots.get(join(directive, key), (pack.origin, Spot(0)))
                mistakes.append(Mistake(directive, f"there is no {quote(key)} to {directive}.{hint}", file, spot.line))
            return None
        value = holder[slot]
    return holder, slot, key


def _mentions(changes: Any, key: str) -> bool:
    for word in split(key):
        if not isinstance(changes, dict) or word not in changes:
            return False
        changes = changes[word]
    return True


def _merge(base: Any, changes: Any, key: str, mistakes: list[Mistake]) -> Any:
    """Tables merge key by key, a table of numbers changes those items of a list, and any other value replaces."""
    if isinstance(changes, dict) and isinstance(base, dict):
        for word, value in changes.items():
            base[word] = _merge(base.get(word), value, join(key, word), mistakes)
        return base
    if isinstance(changes, dict) and isinstance(base, list) and changes and all(map(str.isdigit, changes)):
        for word, value in changes.items():
            index = index_in(base, word)
            if index is None:
                problem = f"the list has {len(base)} items, which count from 0. To add one, give the whole list."
                mistakes.append(Mistake(join(key, word), problem))
            else:
                base[index] = _merge(base[index], value, join(key, word), mistakes)
        return base
    return deepcopy(changes)


def _locate(mistake: Mistake, packs: Sequence[Pack]) -> Mistake:
    """Finds the file and line of a mistake: that of its key or, failing that, of the nearest table around it."""
    if mistake.file:
        return mistake
    words = mistake.key.split(".")
    # A whole section, such as [cards], says little about a built-in piece in it that the pack never mentions.
    for length in range(len(words), min(len(words), 2) - 1, -1):
        key = ".".join(words[:length])
        for pack in reversed(packs):
            if key in pack.spots:
                file, spot = pack.spots[key]
                in_map = mistake.map_line and spot.text_line and key == mistake.key
                line = spot.text_line + mistake.map_line - 1 if in_map else spot.line
                return dataclasses.replace(mistake, file=file, line=line)
            if _mentions(pack.changes, key) or any(is_within(gone, key) for gone in pack.remove):
                return dataclasses.replace(mistake, file=pack.origin)
    return dataclasses.replace(mistake, file=", ".join(pack.origin for pack in packs))
