"""Packs at the table: those given to `serve`, those that people upload, and printing."""

import base64
import io
import multiprocessing
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest

from tests.databases import sql
from tests.serving import Table, eventually, on_one_database

TOY = 'game = "toy"\nformat = 1\n'


def upload(http, files, game="toy"):
    encoded = [
        {"name": name, "data": base64.b64encode(data if isinstance(data, bytes) else data.encode()).decode()}
        for name, data in files.items()
    ]
    return http.post(f"/ui/games/{game}/packs", json={"files": encoded})


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def seconds_at(http, **more):
    return Table(http, game="toy", **more).look()["deadline"]


@pytest.fixture
def served(tmp_path):
    (tmp_path / "quick.toml").write_text(TOY + "seconds = 10")
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow" / "a.toml").write_text(TOY + "seconds = 60")
    return [tmp_path / "quick.toml", tmp_path / "slow"]


def test_a_table_takes_the_served_packs_that_it_names_or_else_all(open_server, served):
    with open_server(served) as http:
        chosen = [None, [], ["quick.toml"], ["slow", "quick.toml"]]
        assert [seconds_at(http, packs=packs) for packs in chosen] == [60, 30, 10, 10]
        for game, name in [("toy", str(served[0])), ("toy", "../quick.toml"), ("void", "quick.toml")]:
            refused = http.post("/api/tables", json={"game": game, "seats": ["human"] * 2, "packs": [name]})
            assert (refused.status_code, refused.json()["detail"][:12]) == (422, "Unknown pack")


def test_a_pack_broken_by_an_edit_is_explained_and_spoils_nothing_else(open_server, served, tmp_path):
    with open_server(served[:1]) as http:
        table = Table(http, game="toy")
        served[0].write_text(TOY + 'secnds = 10\nrounds = "many"')
        refused = http.post("/api/tables", json={"game": "toy", "seats": ["human"] * 2})
        first, second = refused.json()["mistakes"]
        assert first.startswith("quick.toml, line 3") and "Did you mean 'seconds'?" in first
        assert second.startswith("quick.toml, line 4: rounds")
        served[0].unlink()
        gone = http.post("/api/tables", json={"game": "toy", "seats": ["human"] * 2}).json()["detail"]
        assert gone.startswith("quick.toml: there is no such file") and str(tmp_path) not in gone
        assert seconds_at(http, packs=[]) == 30
        assert Table(http).look()["step"] == 0
    with open_server() as http:
        assert "pack: quick" in http.get(f"/tables/{table.id}").text
        assert "seconds is 10, not 30." in http.get(f"/tables/{table.id}/pack").text


def test_a_file_a_folder_and_a_zip_upload_alike_and_only_the_latest_are_kept(open_server, monkeypatch):
    monkeypatch.setattr("startable.server.packs.MAX_UPLOADS", 2)
    folder = {"mine/a.toml": TOY, "mine/b.toml": "seconds = 7", "mine/README": "notes"}
    forms = [{"mine.toml": (TOY + "seconds = 7").encode("utf-16")}, folder, {"mine.zip": zipped(folder)}]
    with open_server() as http:
        replies = [upload(http, files).json() for files in forms]
        assert [reply["label"] for reply in replies] == ["mine"] * 3
        assert [seconds_at(http, packs=[reply["name"]]) for reply in replies[1:]] == [7, 7]
        forgotten = {"game": "toy", "seats": ["human"] * 2, "packs": [replies[0]["name"]]}
        assert http.post("/api/tables", json=forgotten).status_code == 410


def test_a_bad_upload_is_refused_and_not_kept(http, place):
    assert "larger than a pack may be" in upload(http, {"big.toml": "#" * 1_100_000}).text
    assert upload(http, {f"{number}.toml": "" for number in range(101)}).status_code == 422
    assert "0 .toml files" in upload(http, {}).json()["detail"]
    assert "larger than a pack may be" in upload(http, {"a.zip": zipped({"a.toml": "#" * 5_000_000})}).json()["detail"]
    assert "for 'void', not for 'toy'" in upload(http, {"a.toml": 'game = "void"\nformat = 1'}).json()["detail"]
    assert "had not ended" in upload(http, {"a.toml": TOY + "rounds = -1"}).json()["detail"]
    assert sql(place, "SELECT count(*) FROM uploads") == [(0,)]


@on_one_database
def test_checking_a_pack_whose_games_never_end_holds_up_no_table_and_is_stopped(http, monkeypatch):
    endless, table = {"a.toml": TOY + "rounds = 1_000_000_000"}, Table(http)
    monkeypatch.setattr("startable.server.packs.CHECKING_SECONDS", 3600)
    with ThreadPoolExecutor(1) as thread:
        checking = thread.submit(upload, http, endless)
        (worker,) = eventually(lambda: multiprocessing.active_children())
        try:
            assert table.play(table.due(), "end")["step"] == 1
            assert not checking.done()
        finally:
            worker.kill()
    monkeypatch.setattr("startable.server.packs.CHECKING_SECONDS", 2)
    assert "took over 2 seconds" in upload(http, endless).json()["detail"]


@on_one_database
def test_a_games_page_and_a_tables_own_pack_print(http):
    def pdf(path):
        reply = http.get(path).raise_for_status()
        assert reply.headers["content-type"] == "application/pdf"
        document = pypdfium2.PdfDocument(reply.content)
        return sorted(map(round, document[0].get_size())), document[0].get_textpage().get_text_range()

    guide = http.get("/games/ether3d6/guide").text
    assert all(f'href="games/ether3d6/print/{paper}.pdf"' in guide for paper in ("a4", "letter"))
    assert pdf("/games/ether3d6/print/a4.pdf")[0] == [595, 842]
    pack = 'game = "ether3d6"\nformat = 1\nname = "Kitchen"\nstability.rows = [6, 5]'
    name = upload(http, {"a.toml": pack}, "ether3d6").json()["name"]
    table = Table(http, game="ether3d6", packs=[name])
    assert f'href="tables/{table.id}/print/letter.pdf"' in http.get(f"/tables/{table.id}/pack").text
    size, text = pdf(f"/tables/{table.id}/print/letter.pdf")
    assert size == [612, 792] and "Kitchen" in text
    assert [http.get(f"/games/{path}.pdf").status_code for path in ("void/print/a3", "toy/print/a4")] == [404, 404]


@on_one_database
def test_the_new_table_page_names_the_idle_keys_of_served_and_uploaded_packs(open_server, tmp_path):
    text = 'game = "void"\nformat = 1\ncards.pit.amount = 2'
    (tmp_path / "served.toml").write_text(text)
    with open_server([tmp_path / "served.toml"]) as http:
        uploaded = upload(http, {"mine.toml": text}, "void").json()["name"]
        for name, file in (("served.toml", "served.toml"), (uploaded, "mine.toml")):
            report = http.post("/ui/games/void/contents", json={"packs": [name]}).json()["report"]
            assert f"<li>{file}, line 3: cards.pit.amount: only drain and refresh" in report
        refused = upload(http, {"mine.toml": text.replace("format = 1", "format = 2")}, "void").json()
        assert refused["mistakes"][0].startswith("mine.toml, line 3: cards.pit.amount")
