"""Uploads that are well-formed as requests, and bad as packs."""

import base64
import io
import json
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .values import STRANGE, UNPRINTABLE, Spoiled

_EXAMPLES = Path(__file__).parents[2] / "examples" / "packs"
_TOML_VALUES = [
    *(b"nan", b"-inf", b"-1", b"0", b"2147483648", b"9" * 5000, b"1e308", b"true", b"1979-05-27", b"[]", b"{}"),
    *(b'""', b'"\\u0000"', b'"\\ud800"', b'"' + b"x" * 20_000 + b'"', b"[" * 500 + b"]" * 500),
]


@dataclass(frozen=True)
class Files:
    game: str

    def sound(self) -> bytes:
        return _upload([("pack.toml", self._example())])

    def spoiled(self, random: Random) -> Spoiled:
        text = self._example()
        if random.random() < 0.3:
            start, end = random.choice([found.span() for found in re.finditer(rb"(?<== ).*", text)])
            return Spoiled(_upload([("pack.toml", text[:start] + random.choice(_TOML_VALUES) + text[end:])]), False)
        if random.random() < 0.3:
            name = random.choice([*UNPRINTABLE[:5], *STRANGE]) + random.choice(["", ".toml", ".zip"])
            return Spoiled(_upload([(name, _zip({name: text}) if name.endswith(".zip") else text)]), False)
        zipped = _zip({"pack.toml": text})
        ways = [
            [],
            [("pack.toml", random.randbytes(200))],
            [("pack.toml", text + b"\n[[[")],
            [("pack.toml", text + b"\n[no.such]\nkey = 1")],
            [("pack.toml", text.replace(f'"{self.game}"'.encode(), b'"chess"'))],
            [("pack.toml", b"a" + b".a" * 3000 + b" = 1")],
            [("pack.zip", zipped[: random.randrange(1, len(zipped) - 1)])],
            [("pack.zip", zipped[:45] + random.randbytes(20) + zipped[65:])],
            [("pack.zip", _zip({"pack.toml": b" " * 1_100_000}))],
            [(f"{number}.toml", b"") for number in range(101)],
        ]
        return Spoiled(random.choice([*map(_upload, ways), b'[{"name":"pack.toml","data":"!"}]', b"[7]"]))

    def _example(self) -> bytes:
        return min(_EXAMPLES.glob(f"{self.game}-*.toml")).read_bytes()


def _upload(files: list[tuple[str, bytes]]) -> bytes:
    return json.dumps([{"name": name, "data": base64.b64encode(data).decode()} for name, data in files]).encode()


def _zip(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
