"""The list of services. These tests only read addresses, and no socket can be opened in them."""

import socket

import pytest

from startable.engine.errors import BadInput
from startable.server.alerts.addresses import AllowedAddresses, parse_service

DISCORD = "https://discord.com/api/webhooks/123/s3cret_T-x"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("An address was looked up or dialled."))


@pytest.mark.parametrize(
    ("typed", "kind", "url"),
    [
        (f" {DISCORD}\n", "discord", DISCORD),
        (f"{DISCORD}/?thread_id=5", "discord", f"{DISCORD}?thread_id=5"),
        ("https://ptb.discord.com/api/v10/webhooks/1/a", "discord", "https://ptb.discord.com/api/v10/webhooks/1/a"),
        ("https://hooks.slack.com/services/T1/B2/c3", "slack", "https://hooks.slack.com/services/T1/B2/c3"),
        ("ntfy.sh/My_topic", "ntfy", "https://ntfy.sh/My_topic"),
        ("HTTPS://Ntfy.SH:443/topic/?auth=QmVh", "ntfy", "https://ntfy.sh/topic?auth=QmVh"),
    ],
)
def test_a_webhook_is_read_as_people_paste_it(typed, kind, url):
    assert AllowedAddresses().webhook(typed) == (kind, url)


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dX-1:APA91b_x",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAB-x_y==",
        "https://web.push.apple.com/QCZ-b_x",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYA%2bx%2f%3d",
    ],
)
def test_each_browsers_push_service_is_known_but_is_no_webhook(endpoint):
    assert AllowedAddresses().check(endpoint, ["push"]) == ("push", endpoint)
    with pytest.raises(BadInput):
        AllowedAddresses().webhook(endpoint)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("http://127.0.0.1:8642/s3cret", "operator can allow"),
        ("https://[::1]/s3cret", "operator can allow"),
        ("https://club.example/s3cret", "operator can allow"),
        ("http://ntfy.sh/s3cret", "operator can allow"),
        ("https://ntfy.sh:8443/s3cret", "operator can allow"),
        ("https://ntfy.sh.club.example/s3cret", "operator can allow"),
        ("https://a.b.discord.com/api/webhooks/1/s3cret", "operator can allow"),
        ("https://ntfy.sh@club.example/s3cret", "not an address"),
        ("https://club.example\\@ntfy.sh/s3cret", "not an address"),
        ("https://club.example#.discord.com/api/webhooks/1/s3cret", "not an address"),
        ("https://ntfy.sh/a/../s3cret", "not an address"),
        ("https://ntfy.sh/%2e%2e/s3cret", "not an address"),
        ("https://ntfy.sh/s3cret\r\nHost: club.example", "not an address"),
        ("https://ntfy.\u017fh/s3cret", "not an address"),
        ("file:///s3cret", "not an address"),
        ("https://ntfy.sh/" + "s3cret" * 400, "not an address"),
        ("", "not an address"),
        ("https://ntfy.sh", "ends in a topic"),
        ("https://ntfy.sh/v1/s3cret", "ends in a topic"),
        ("https://discord.com/channels/1/s3cret", "Copy Webhook URL"),
        ("https://hooks.slack.com/triggers/s3cret", "Incoming Webhooks"),
        ("https://ntfy.sh/s3cret?email=a", "'email' out"),
        ("https://ntfy.sh/s3cret?%65mail", "'email' out"),
    ],
)
def test_any_other_address_is_refused_with_advice_that_repeats_no_secret(typed, advice):
    with pytest.raises(BadInput, match=advice) as refusal:
        AllowedAddresses().webhook(typed)
    assert "s3cret" not in str(refusal.value)


def test_the_operator_adds_a_service_of_one_kind_under_one_prefix():
    allowed = AllowedAddresses([parse_service("ntfy=http://Club.example:8080/ntfy")])
    assert allowed.webhook("http://club.example:8080/ntfy/games").kind == "ntfy"
    assert allowed.webhook(DISCORD).kind == "discord"
    for url in ("http://club.example:8080/ntfy2/games", "http://club.example:8080/games", "http://club.example/ntfy/a"):
        with pytest.raises(BadInput):
            allowed.webhook(url)
    with pytest.raises(BadInput):
        allowed.check("http://club.example:8080/ntfy/games", ["push"])


@pytest.mark.parametrize("given", ["https://club.example", "mail=https://club.example", "ntfy=club.example", "ntfy=*"])
def test_a_service_that_cannot_be_read_is_refused_with_an_example(given):
    with pytest.raises(BadInput, match="as in ntfy=https://"):
        parse_service(given)
