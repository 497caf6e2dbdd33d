"""A rematch needs no password, so on a server with one they are limited for each original table."""

from tests.replays.sittings import Offshoot
from tests.serving import Table, on_one_database


def ask_again(table):
    """The guest resigns and asks. Gives the reply, and the table that is then the latest."""
    table.command(1, "resign")
    reply = table.command(1, "rematch")
    return reply, Offshoot(table.http, id=reply.json()["rematch"], tokens=table.tokens) if reply.is_success else table


def after_rematches(table, count):
    for _ in range(count):
        reply, table = ask_again(table)
        reply.raise_for_status()
    return table


def test_twenty_come_at_once_and_then_one_an_hour_even_after_a_restart(open_server, clock):
    with open_server(password="sesame") as http:
        table = after_rematches(Table(http, game="toy", password="sesame"), 20)
        after_rematches(Table(http, game="toy", password="sesame"), 1)
    with open_server(password="sesame") as table.http:
        clock.time += 600
        refused, _ = ask_again(table)
        assert (refused.status_code, "Wait 50 minutes" in refused.json()["detail"]) == (429, True)
        clock.time += 3000
        assert ask_again(after_rematches(table, 1))[0].status_code == 429


@on_one_database
def test_without_a_password_a_rematch_is_a_new_table_like_any_other(http):
    assert not after_rematches(Table(http, game="toy"), 21).look()["over"]
