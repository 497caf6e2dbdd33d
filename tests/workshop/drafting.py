"""A draft on a server, as the editor's page uses it."""

import io
from base64 import b64encode

from PIL import Image

SPRING = {"name": "Spring", "count": 4, "effect": "refresh", "amount": 2}


def picture(colour="teal", size=(60, 40)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def sent(name, data):
    return {"name": name, "data": b64encode(data).decode()}


class Draft:
    def __init__(self, player, game="void", **source):
        self.player = player
        self.id = player.post("/ui/drafts", {"game": game, **source}).raise_for_status().json()["id"]
        self.path = f"/ui/drafts/{self.id}"

    def read(self):
        return self.player.get(self.path).raise_for_status().json()

    def save(self, pieces, name="Mine", revision=None):
        revision = self.read()["revision"] if revision is None else revision
        return self.player.post(self.path, {"revision": revision, "document": {"name": name, "pieces": pieces}})

    def post(self, route, **body):
        return self.player.post(f"{self.path}/{route}", body)

    def get(self, route, **query):
        return self.player.get(f"{self.path}/{route}", **query)

    def add_picture(self, data):
        return self.post("pictures", data=b64encode(data).decode())
