"""What the operator sees: the banner, the log and the metrics."""

import json
import logging

from prometheus_client.parser import text_string_to_metric_families

from startable.server import logs
from tests.serving import Server, Table

KEY = "an-operators-own-key"


def test_a_server_set_up_by_its_environment_logs_json_without_ids_or_secrets(place, tmp_path, monkeypatch):
    monkeypatch.setenv("STARTABLE_KEY", KEY)
    monkeypatch.setenv("STARTABLE_PASSWORD", "open sesame")
    with Server(tmp_path / "tables.db", place=place) as server:
        assert server.key != KEY
        assert server.http.post("/api/tables", json={"game": "void", "seats": ["human"] * 2}).status_code == 401
        table = Table(server.http, password="open sesame")
        table.move()
        assert server.http.get("/metrics").status_code == 401
        text = server.http.get("/metrics", headers={"Authorization": f"Bearer {KEY}"}).text
        server.http.delete(table.path, headers=table.headers(0))
    samples = {(s.name, *s.labels.values()): s.value for f in text_string_to_metric_families(text) for s in f.samples}
    assert samples["startable_steps_total", "void", "action"] == samples["startable_change_seconds_count",] == 1
    assert (samples["startable_refusals_total", "401"], samples["startable_tables_in_memory",]) == (2, 1)

    log = server.errors.read_text()
    events = [(entry["message"], entry["table"]) for entry in map(json.loads, log.splitlines())]
    assert events == [("A table was made.", logs.alias(table.id)), ("A table was deleted.", logs.alias(table.id))]
    assert not any(secret in log for secret in (table.id, *table.tokens, KEY, "sesame"))


def test_an_id_in_a_librarys_message_or_error_is_replaced():
    table_id = "abcdefgh23456789"
    error = ValueError(f"Key (table_id)=({table_id}) exists")
    record = logging.makeLogRecord({"msg": f"GET /tables/{table_id}\nforged", "exc_info": (ValueError, error, None)})
    for as_json in (True, False):
        line = logs.Formatter(as_json).format(record)
        assert (table_id in line, line.count(logs.alias(table_id))) == (False, 2)
    assert "\n" not in logs.Formatter(as_json=True).format(record)
