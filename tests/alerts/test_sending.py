"""What goes over the wire to each service, and what a service can and cannot make the sender do."""

import asyncio
import json
import subprocess
import sys

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec

from startable.server.alerts import outgoing, push, webhooks
from startable.server.alerts.addresses import Address
from startable.server.alerts.messages import Message, alias
from tests.alerts import rfc
from tests.alerts.mocks import Answer

SITE = "https://club.example/table/"
TABLE = "abcdefghjkmnpqrs"
LINK = f"{SITE}alerts/{alias(TABLE)}"
MESSAGE = Message("Your turn in Ωmega", "<!here> & <@1> @everyone *b* [a](http://b.example)", TABLE, 90, of_play=True)


def send(post):
    return asyncio.run(outgoing.send(post))


def test_the_mock_decrypts_the_example_of_rfc_8291():
    body = (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
        "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    key = ec.derive_private_key(
        int.from_bytes(rfc.from_base64("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), rfc.P256
    )
    plain = rfc.decrypt(rfc.from_base64(body), key, rfc.from_base64("BTBZMqHH6r4Tts7J_aSIgg"))
    assert plain == b"When I grow up, I want to be a watermelon"


def test_a_push_is_encrypted_for_its_browser_and_signed_by_the_server(mock):
    (public, private), (other, _) = push.new_key(), push.new_key()
    browser = mock.browser(public)
    keys = push.BrowserKeys(**browser.subscription["keys"])
    assert send(push.post_for(browser.url, keys, private, MESSAGE, SITE, now=1000)) is None
    (sent,) = browser.take()
    path = f"alerts/{alias(TABLE)}"
    assert browser.read(sent) == {"title": MESSAGE.title, "body": MESSAGE.body, "path": path, "tag": path}
    assert (sent.headers["ttl"], len(sent.headers["topic"])) == ("90", 32)
    claims = rfc.verified_claims(sent.headers["authorization"], public)
    assert claims == {"aud": mock.url, "exp": 1000 + 12 * 3600, "sub": "https://club.example"}
    with pytest.raises(InvalidSignature):
        rfc.verified_claims(sent.headers["authorization"].replace(public, other), other)


def through(mock, kind):
    hook = mock.webhook(kind)
    assert send(webhooks.post_for(Address(kind, hook.url), MESSAGE, SITE)) is None
    (sent,) = hook.take()
    assert TABLE not in repr(sent)
    return sent


def test_discord_gets_names_as_plain_text_that_may_mention_nobody(mock):
    sent = through(mock, "discord")
    body = r"\<!here\> & \<\@1\> \@everyone \*b\* \[a\]\(http\:\/\/b\.example\)"
    content = f"**Your turn in Ωmega**\n{body}\n<{LINK}>"
    assert json.loads(sent.body) == {"content": content, "allowed_mentions": {"parse": []}, "flags": 4}
    assert (sent.query, sent.headers["content-type"]) == ({"wait": "true"}, "application/json")


def test_slack_gets_names_as_plain_text_with_its_three_control_characters_escaped(mock):
    sent = json.loads(through(mock, "slack").body)
    text = "Your turn in Ωmega\n&lt;!here&gt; &amp; &lt;@1&gt; @everyone *b* [a](http://b.example)"
    assert (sent["text"], sent["mrkdwn"]) == (text, False)
    words, link = (block["text"] for block in sent["blocks"])
    assert words == {"type": "plain_text", "text": text, "emoji": False}
    assert link == {"type": "mrkdwn", "text": f"<{LINK}|Open>"}


def test_ntfy_gets_names_only_in_a_plain_body(mock):
    sent = through(mock, "ntfy")
    assert (sent.query, sent.body.decode()) == ({"title": MESSAGE.title, "click": LINK}, MESSAGE.body)
    assert sent.headers["content-type"].startswith("text/plain")


def failure_from(hook, answer):
    hook.answers.append(answer)
    return send(outgoing.Post(hook.url, {}, b""))


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed(mock, status):
    elsewhere = mock.webhook("ntfy")
    failure = failure_from(mock.webhook("ntfy"), Answer(status, headers=[("location", elsewhere.url)]))
    assert "redirect" in failure.reason
    assert elsewhere.tries == 0


def test_only_the_printable_beginning_of_a_refusal_is_read(mock):
    failure = failure_from(mock.webhook("slack"), Answer(403, b"no\0_text\n" + b"x" * 5_000_000))
    assert failure == (f"The service answered 403: no_text {'x' * 111}", False)


def test_a_service_that_is_silent_or_hangs_up_is_given_up(mock, monkeypatch):
    assert "could not reach" in failure_from(mock.webhook("ntfy"), Answer(status=None)).reason
    monkeypatch.setattr(outgoing, "TIMEOUT_SECONDS", 0.05)
    assert "did not answer within" in failure_from(mock.webhook("ntfy"), Answer(stalls=True)).reason


def test_a_server_that_sends_no_alert_does_not_load_their_libraries():
    """Together they take some 20 MB."""
    libraries = {"aiohttp", "certifi", "cryptography", "pywebpush"}
    check = f"import sys, startable.server.app; print(*sys.modules.keys() & {libraries})"
    assert subprocess.run([sys.executable, "-c", check], check=True, capture_output=True).stdout.split() == []
