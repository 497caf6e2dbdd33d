"""A player's channels are their own, and an alert gives nothing away."""

import pytest

from startable.server.alerts.channels import MAX_WEBHOOKS
from startable.server.alerts.messages import DAY
from startable.server.players import keys
from tests.alerts.mocks import Answer
from tests.players.people import Browser
from tests.serving import on_one_database
from tests.workshop.drafting import Draft


def test_nobody_sees_tests_or_removes_anothers_channel(club, ada, bo):
    hook = ada.add_webhook()
    before = ada.channels()
    assert {each["id"] for each in before}.isdisjoint(each["id"] for each in bo.channels())
    for channel in before:
        for method, path in (("POST", "/test"), ("DELETE", "")):
            assert bo.request(method, f"/ui/alerts/channels/{channel['id']}{path}").status_code == 404
            assert club.http.request(method, f"/ui/alerts/channels/{channel['id']}{path}").status_code == 401
    assert club.http.get("/ui/alerts").status_code == 401
    assert bo.request("POST", f"/ui/tables/{club.table(ada, None)}/presence", {"here": True}).status_code == 403
    assert (ada.channels(), hook.tries, ada.browser.tries) == (before, 0, 0)
    assert not any(inbox.url[-8:] in repr(before) for inbox in (hook, ada.browser)), "an address is not shown again"


@on_one_database
def test_an_alert_holds_no_secret_and_its_link_opens_only_for_a_player_there(club, ada, bo):
    hooks = [ada.add_webhook(kind) for kind in ("discord", "slack", "ntfy")]
    table = club.table(ada, bo)
    club.wait()
    (push,) = ada.browser.take()
    alert = ada.browser.read(push)
    sent = repr([alert, push, *(hook.accepted for hook in hooks)])
    assert [len(hook.accepted) for hook in hooks] == [1, 1, 1]
    assert not any(secret in sent for secret in (table, ada.key, ada.id, bo.key, bo.id))
    assert hooks[2].accepted[0].query["click"] == f"http://127.0.0.1/{alert['path']}"
    assert ada.request("GET", f"/{alert['path']}").headers["location"] == f"/tables/{table}"
    for stranger in (club.player("Cy"), club.http):
        refusal = stranger.request("GET", f"/{alert['path']}")
        assert (refusal.status_code, table in refusal.text) == (404, False)


@on_one_database
def test_twin_tables_with_other_secrets_send_the_same_words(club, ada, bo):
    for seed, bid in ((1, "bid 1"), (2, "bid 3")):
        bo.play(club.table(ada, bo, game="toy", options={"clock": False}, seed=seed), bid)
    club.wait()
    first, second = ((alert["title"], alert["body"]) for alert in ada.browser.alerts())
    assert first == second


@on_one_database
def test_each_channel_can_be_tested_and_removed(club, ada):
    inboxes = [ada.browser, *(ada.add_webhook(kind) for kind in ("discord", "slack", "ntfy"))]
    ids = [each["id"] for each in ada.channels()]
    for channel_id in ids:
        ada.post(f"/ui/alerts/channels/{channel_id}/test")
    assert [len(inbox.accepted) for inbox in inboxes] == [1, 1, 1, 1]
    assert ada.browser.titles() == ["Alerts work"]
    assert [ada.request("POST", f"/ui/alerts/channels/{ids[0]}/test").status_code for _ in range(7)][-1] == 429
    for channel_id in ids:
        assert ada.request("DELETE", f"/ui/alerts/channels/{channel_id}").status_code == 200
    assert ada.channels() == []


@on_one_database
def test_a_device_has_one_subscription_and_a_player_few_webhooks(club, ada):
    old = ada.browser
    ada.subscribe()
    hooks = [ada.add_webhook() for _ in range(MAX_WEBHOOKS)]
    ada.post("/ui/alerts/webhooks", {"url": hooks[0].url})
    assert ada.request("POST", "/ui/alerts/webhooks", {"url": club.mock.webhook("ntfy").url}).status_code == 409
    assert len(ada.channels()) == 1 + MAX_WEBHOOKS
    assert ada.browser.server_key == old.server_key


@on_one_database
def test_a_browser_that_becomes_another_players_stops_getting_the_firsts_alerts(club, ada):
    bo = club.player("Bo")
    bo.post("/ui/alerts/browser", ada.browser.subscription | {"server_key": ada.browser.server_key})
    assert (len(ada.channels()), len(bo.channels())) == (0, 1)


@on_one_database
def test_a_subscription_that_could_never_be_sent_to_is_refused(club, ada):
    sound = club.mock.browser().subscription | {"server_key": ada.browser.server_key}
    spoiled_keys = [{"auth": "c2hvcnQ"}, {"auth": "é"}, *({"p256dh": key} for key in ("", "A", "AAAA", "B" + "A" * 86))]
    changes = [{"keys": sound["keys"] | keys} for keys in spoiled_keys]
    before = ada.channels()
    for change in (*changes, {"server_key": "other"}, {"endpoint": club.mock.webhook("ntfy").url}):
        assert ada.request("POST", "/ui/alerts/browser", sound | change).status_code == 422, change
    assert ada.channels() == before


@pytest.mark.parametrize(("route", "hooked"), [("sign-out", 1), ("renew", 0), ("forget", 0)])
def test_a_device_that_is_signed_out_gets_not_even_what_was_waiting_for_it(club, ada, bo, route, hooked):
    hook = ada.add_webhook()
    for inbox in (ada.browser, hook):
        inbox.answers.append(Answer(500))
    table = club.table(bo, ada, None)
    club.player("Cy").post(f"/api/tables/{table}/seats/2", {})
    club.wait()
    assert (ada.browser.tries, hook.tries) == (1, 1)
    ada.post(f"/ui/me/{route}", {"device": keys.device_id(ada.key)})
    club.wait(DAY)
    assert (ada.browser.tries, len(hook.accepted)) == (1, hooked), "a webhook is the player's, not the device's"


def test_a_browser_that_joins_its_player_to_another_keeps_its_alerts_and_drafts(club, mock):
    laptop, phone, hook = Browser(club.http), Browser(club.http, "Phone"), mock.webhook("ntfy")
    key, draft, link = phone.post("/ui/alerts/server-key").json()["key"], Draft(phone), laptop.link()
    phone.post("/ui/alerts/browser", mock.browser(key).subscription | {"server_key": key}).raise_for_status()
    phone.post("/ui/alerts/webhooks", {"url": hook.url}).raise_for_status()
    preview = phone.post("/ui/sign-in/preview", {"code": link}).json()
    assert preview["leaves_something"] and "Phone, with 1 draft." in preview["dialog"]
    phone.sign_in(link, bring=True).raise_for_status()
    assert laptop.get(draft.path).status_code == 200
    assert {each["name"] for each in phone.get("/ui/alerts").json()["channels"]} == {"This device", "ntfy"}
