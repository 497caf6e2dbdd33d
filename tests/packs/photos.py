"""Pictures as cameras and programs save them."""

import io

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)
ORIENTATION, MAKER, TURNED_LEFT = 0x112, 0x10F, 6


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour=RED, kind="PNG"):
    return saved(Image.new("RGB", (60, 40), colour), kind)


def phone_photo():
    """Upright it is 1,200 wide and 1,600 high, red above and blue below. It is stored on its side."""
    image = Image.new("RGB", (1600, 1200), BLUE)
    image.paste(RED, (0, 0, 800, 1200))
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKER] = TURNED_LEFT, "SecretPhone"
    return saved(image, "JPEG", exif=exif, comment="SecretPhone")


def opened(data):
    return Image.open(io.BytesIO(data))


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=False))
