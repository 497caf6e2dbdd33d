"""Checks a picture and encodes it anew, so that nothing of the user's file but its pixels is kept or served."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import msgspec

from startable.engine.content import PICTURE_KEY, is_picture_id
from startable.engine.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 12_000_000
MAX_JPEG_PIXELS = 50_000_000
"""A phone's largest photo. A JPEG is decoded at a fraction of its size, and the other formats cannot be."""
MAX_PIXELS = 16_000_000
MAX_SIDE = 800
"""What a picture is shrunk to: a card's width at over 300 dots an inch."""
MAX_PICTURES = 200
MAX_KEPT_BYTES = 16_000_000
"""Of all of a pack's pictures, once they are shrunk."""
MEDIA_TYPE = "image/webp"
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")

_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
_QUALITY = 85
_DAMAGED = "The picture is damaged or cut short. Save or copy it again."
_SHRINK = "Crop it or make it smaller."


class BadPicture(BadInput):
    """A file that cannot be used as a picture."""


def checked(data: bytes) -> bytes:
    """The picture as a small WebP, upright and without metadata. Its size is judged before any pixel is read."""
    from PIL import Image

    check_size(len(data))
    _check_kind(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            _opened(data).verify()
            shrunk = _shrunk(_opened(data))
    except BadPicture:
        raise
    except Image.DecompressionBombError:
        raise BadPicture(f"The picture has far more than {MAX_JPEG_PIXELS // 10**6} megapixels. {_SHRINK}") from None
    except Exception:  # Pillow's readers raise errors of many kinds
        raise BadPicture(_DAMAGED) from None
    file = io.BytesIO()
    shrunk.save(file, "WEBP", quality=_QUALITY, method=2)
    return file.getvalue()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadPicture(f"The picture has {size:,} bytes, and may have {MAX_BYTES:,}. {_SHRINK}")


def id_of(picture: bytes) -> str:
    """What content calls a checked picture."""
    return f"{sha256(picture).hexdigest()[:32]}.webp"


def ids_in(content: object) -> set[str]:
    """The pictures that some content shows. It may also be given as plain tables and lists."""
    return {value for _, value in picture_keys(msgspec.to_builtins(content)) if is_picture_id(value)}


def picture_keys(tree: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each dotted key that may name a picture, with its value."""
    items = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list | tuple) else ()
    for word, value in items:
        if word == PICTURE_KEY and isinstance(value, str) and value.strip():
            yield f"{key}{word}", value
        else:
            yield from picture_keys(value, f"{key}{word}.")


def without_pictures(tree: Any) -> Any:
    """Plain tables and lists, without the keys that hold a picture's id."""
    if isinstance(tree, dict):
        kept = (word for word in tree if word != PICTURE_KEY or not is_picture_id(tree[word]))
        return {word: without_pictures(tree[word]) for word in kept}
    return [without_pictures(item) for item in tree] if isinstance(tree, list) else tree


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A pack's zip, from the bytes of each file by its name. The same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            opened.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _check_kind(data: bytes) -> None:
    if data.startswith(_SIGNATURES) or (data.startswith(b"RIFF") and data[8:12] == b"WEBP"):
        return
    if data[4:11] in (b"ftyphei", b"ftypmif", b"ftypavi"):
        raise BadPicture("It is a HEIC or AVIF photo, as some phones take them. Export it as a JPEG.")
    what = "It is not a PNG, JPEG or WebP picture" if data else "The file is empty"
    raise BadPicture(f"{what}. Save the picture as a PNG, a JPEG or a WebP.")


def _opened(data: bytes) -> "Image":
    from PIL import Image

    image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    is_jpeg = image.format not in ("PNG", "WEBP")
    most = MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS
    if image.width * image.height > most:
        limit = f"a {'JPEG' if is_jpeg else 'PNG or WebP'} may have {most // 10**6} megapixels"
        raise BadPicture(f"The picture is {image.width:,} by {image.height:,} pixels, and {limit}. {_SHRINK}")
    return image


def _shrunk(image: "Image") -> "Image":
    from PIL import Image, ImageCms, ImageOps

    image.draft(None, (MAX_SIDE, MAX_SIDE))
    image.load()
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    image = ImageOps.exif_transpose(image)
    if profile:
        with suppress(ImageCms.PyCMSError):  # a profile that is not for RGB
            ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    image.info.clear()
    return image
