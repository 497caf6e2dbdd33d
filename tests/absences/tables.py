"""Tables at which someone goes missing."""

from tests.club.rivals import id_of
from tests.databases import sql
from tests.players.people import Browser, bearer
from tests.replays.sittings import text_of

MINUTE, HOUR, DAY = 60, 3600, 86_400


def seated(http, *names, **more):
    """Returns the table's path and its people. The first is the host."""
    people = [Browser(http, name) for name in names]
    table, _ = people[0].create(["human"] + ["open"] * (len(names) - 1), **more)
    for seat, guest in enumerate(people[1:], 1):
        guest.claim(table, seat)
    return table, *people


def ask(asker, table, seat):
    return asker.post(f"{table}/seats/{seat}/request")


def take(asker, table, seat):
    return asker.post(f"{table}/seats/{seat}").status_code


def tend(http):
    http.portal.call(http.app.state.services.absences.run_due)


def as_operator(http, table, seat, command):
    path, key = f"/ui/operator/tables/{id_of(table)}/seats/{seat}", http.app.state.config.key
    return http.post(path, json={"command": command}, headers=bearer(key))


def page_of(http, table, viewer=None):
    """The text of the log, and of the notices, that the viewer's page shows."""
    with http.websocket_connect(f"ws://127.0.0.1/ui/tables/{id_of(table)}/frames") as socket:
        socket.send_json({"token": viewer and viewer.key})
        frame = socket.receive_json()
    parts = frame["log"], frame["regions"].get("notices", {}).get("changed", {}).values()
    return [" ".join(text_of("".join(part)).split()).replace(" 's", "'s") for part in parts]


def age(place, clock, seconds):
    """Lets time pass for the database's clock as well as for the server's."""
    sql(place, "UPDATE steps SET made_at = made_at - :seconds", seconds=seconds)
    clock.time += seconds
