"""A pack's pictures on the server: stored with a table, served, printed, backed up and deleted."""

import re
import zlib

from fastapi.testclient import TestClient

from startable.engine.packs import pictures
from startable.server.app import create_app
from startable.server.services import Services
from startable.store import backup, restore, snapshot
from startable.store.store import Store
from tests.databases import sql
from tests.packs.photos import BLUE, phone_photo, plain
from tests.server.test_packs import upload, zipped
from tests.serving import Table, on_one_database

PACK = "game = 'void'\nformat = 2\nartifacts.gm.image = 'gm.jpg'"


def picture_on(http, address):
    [url] = set(re.findall('<image href="([^"]+)"', http.get(address).text))
    return http.get(f"/{url}")


def test_an_uploaded_picture_outlives_its_pack_and_a_backup_and_goes_with_the_last_table(http, place, tmp_path):
    name = upload(http, {"mine.zip": zipped({"mine/a.toml": PACK, "mine/gm.jpg": phone_photo()})}, "void").json()[
        "name"
    ]
    assert b"SecretPhone" not in zlib.decompress(sql(place, "SELECT body FROM uploads")[0][0])
    first, second = (Table(http, game="void", packs=[name]) for _ in range(2))
    sql(place, "DELETE FROM uploads")
    served = picture_on(http, f"/tables/{first.id}")
    assert (served.content, served.headers["content-type"]) == (pictures.checked(phone_photo()), "image/webp")

    backup.back_up(place, tmp_path / "copy.db")
    restore.restore(tmp_path / "copy.db", str(tmp_path / "new.db"))
    with TestClient(create_app(Services(Store(str(tmp_path / "new.db")))), base_url="http://127.0.0.1") as restored:
        assert picture_on(restored, f"/tables/{first.id}").content == served.content

    for table, status in ((first, 200), (second, 404)):
        assert http.delete(f"/api/tables/{table.id}", headers=table.headers(0)).is_success
        assert http.get(served.url).status_code == status


@on_one_database
def test_a_served_picture_is_read_anew_and_an_older_table_keeps_its_own(open_server, place, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "a.toml").write_text(PACK)
    (folder / "gm.jpg").write_bytes(plain())
    with open_server([folder]) as http:
        old = Table(http, game="void", seats=["human", "human"])
        (folder / "gm.jpg").write_bytes(plain(BLUE, "JPEG"))
        assert picture_on(http, f"/tables/{Table(http, game='void').id}").content == pictures.checked(
            plain(BLUE, "JPEG")
        )
        (folder / "gm.jpg").write_bytes(b"no picture")
        [mistake] = http.post("/api/tables", json={"game": "void", "seats": ["human"] * 2}).json()["mistakes"]
        assert mistake.startswith("mine/a.toml, line 3: artifacts.gm.image") and str(tmp_path) not in mistake
        assert old.command(0, "resign").is_success
        assert picture_on(http, f"/tables/{old.id}/replay").content == pictures.checked(plain())
        assert b"DCTDecode" in http.get(f"/tables/{old.id}/print/a4.pdf?only_pack=true").content
        assert http.get("/pictures/..%2Ftables.db").status_code == 404
    sql(place, "UPDATE pictures SET body = x'00'")
    with snapshot.opened(place) as (connection, _):
        assert len(snapshot.examine(connection).damaged) == 2
