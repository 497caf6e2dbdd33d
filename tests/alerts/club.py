"""Servers in this process whose alerts go to the mock, and players with keys."""

from contextlib import ExitStack

from fastapi.testclient import TestClient

from startable.server.alerts.schedule import QUIET_SECONDS, SETTLE_SECONDS
from startable.server.app import create_app
from startable.server.services import Services
from startable.store.store import Store
from tests.serving import FakeClock

AWAY = QUIET_SECONDS + SETTLE_SECONDS
"""After this long, anyone has had their alert."""


class Club:
    """Players use its first server. Its others only share the work of the alerts."""

    def __init__(self, place, mock):
        self.place, self.mock, self.clock = place, mock, FakeClock()
        self.servers = []
        self.stops = []

    @property
    def http(self):
        return self.servers[0]

    def start(self, services=None):
        listed = self.mock.services if services is None else services
        app = create_app(Services(Store(self.place), clock=self.clock, alert_services=listed))
        self.stops.append(ExitStack())
        client = TestClient(app, base_url="http://127.0.0.1", client=("127.0.0.1", 1))
        self.servers.append(self.stops[-1].enter_context(client))

    def stop(self):
        """Stops the first server. What it had only noted in memory is lost, as in a crash."""
        self.servers.pop(0)
        self.stops.pop(0).close()

    def swap(self):
        """Sends the players to the other server."""
        self.servers.reverse()
        self.stops.reverse()

    def restart(self, services=None):
        self.stop()
        self.start(services)

    def settle(self):
        """Has all servers do what is due, at the same time."""
        for running in [each.portal.start_task_soon(each.app.state.services.alerts.settle) for each in self.servers]:
            running.result()

    def wait(self, seconds=AWAY):
        self.settle()
        self.clock.time += seconds
        self.settle()

    def player(self, name):
        return Player(self, self.http.post("/api/players", json={"name": name}).raise_for_status().json())

    def table(self, host, *guests, game="void", **more):
        """The id of a table at which these have sat down, in this order. None leaves a seat free."""
        wanted = {"game": game, "seats": ["human", *["open"] * len(guests)], "pace": "instant", "seed": 1, **more}
        table = host.post("/api/tables", wanted)["id"]
        for seat, guest in enumerate(guests, 1):
            if guest:
                guest.post(f"/api/tables/{table}/seats/{seat}", {})
        return table


class Player:
    def __init__(self, club, made):
        self.club, self.id, self.key = club, made["id"], made["key"]

    def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.club.http.request(method, path, json=body, headers=headers, follow_redirects=False)

    def post(self, path, body=None):
        response = self.request("POST", path, body)
        assert response.status_code == 200, response.text
        return response.json()

    def subscribe(self):
        self.browser = self.club.mock.browser(self.post("/ui/alerts/server-key")["key"])
        self.post("/ui/alerts/browser", self.browser.subscription | {"server_key": self.browser.server_key})
        return self

    def add_webhook(self, kind="ntfy"):
        hook = self.club.mock.webhook(kind)
        self.post("/ui/alerts/webhooks", {"url": hook.url})
        return hook

    def channels(self):
        return self.request("GET", "/ui/alerts").json()["channels"]

    def look(self, table):
        return self.request("GET", f"/api/tables/{table}").json()

    def play(self, table, *actions):
        for action in actions:
            self.post(f"/api/tables/{table}/actions", {"action": action, "prompt": self.look(table)["prompt"]})

    def finish_turn(self, table):
        while (seen := self.look(table))["prompt"]:
            self.play(table, seen["legal"][0])

    def command(self, table, command, **more):
        self.post(f"/api/tables/{table}/commands", {"command": command, **more})

    def touch(self, table, here=True):
        self.post(f"/ui/tables/{table}/presence", {"here": here})
