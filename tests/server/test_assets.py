"""A page and its scripts name their version, so that one left open over an upgrade is told so."""

import re

from startable.server import assets
from tests.serving import on_one_database

TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "png": "image/png"}
TYPES["webmanifest"] = "application/manifest+json"
BROWSER = {"User-Agent": "Mozilla/5.0"}


@on_one_database
def test_a_script_is_cached_only_under_its_own_version(http, table):
    page = http.get(f"/tables/{table.id}").text
    addresses = re.findall(r'<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"', page)
    assert len(addresses) >= 7
    for address in addresses:
        current, older = http.get(f"/{address}"), http.get("/" + re.sub("[0-9a-f]{12}", "older", address))
        assert current.headers["content-type"].startswith(TYPES[re.search(r"\.(\w+)", address)[1]])
        assert "immutable" in current.headers["cache-control"], address
        assert (older.text, older.headers["cache-control"]) == (current.text, "no-store")
    assert http.get(f"/assets/{assets.VERSION}/shared/none.js").status_code == 404


@on_one_database
def test_a_page_of_another_version_or_of_none_is_refused_in_words(http, table):
    style = re.search(r"scene\.css\?v=(\w+)", http.get(f"/tables/{table.id}").text)[1]
    path = f"ws://127.0.0.1/ui/tables/{table.id}/frames"
    for query in ("", f"?version=older&style={style}", f"?version={assets.VERSION}&style=older"):
        with http.websocket_connect(path + query, headers=dict(BROWSER)) as socket:
            socket.send_json({"token": table.tokens[0], "blind": False})
            closing = socket.receive()
        assert closing["code"] == 4412
        assert "Reload this page" in closing["reason"]
    with http.websocket_connect(f"{path}?version={assets.VERSION}&style={style}", headers=dict(BROWSER)) as socket:
        socket.send_json({"token": None})
        assert socket.receive_json()["step"] == 0


@on_one_database
def test_a_pages_ping_is_answered_and_a_programs_socket_brings_only_snapshots(http, table):
    with table.socket(page=True) as page, table.socket() as program:
        for socket in (program, page):
            socket.receive_json()
            socket.send_text("ping")
        while page.receive_text() != "pong":
            pass
        step = table.move().json()["step"]
        assert program.receive_json()["step"] == step
