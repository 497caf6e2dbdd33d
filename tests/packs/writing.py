import pytest

from startable.engine import packs
from startable.engine.errors import BadPack
from startable.engine.registry import find_title


def pack_of(game_id, text, version=packs.FORMAT):
    """`text` begins on line 3."""
    return packs.read_upload([("my.toml", f'game = "{game_id}"\nformat = {version}\n{text}'.encode())])


def content_of(game_id, text):
    return packs.content_of(find_title(game_id), [pack_of(game_id, text)])


def mistakes_in(game_id, text):
    with pytest.raises(BadPack) as error:
        content_of(game_id, text)
    return error.value.mistakes
