"""An alert as Discord, Slack and ntfy each take it. Names in it stay text, and mention nobody."""

import html
import re
from collections.abc import Callable
from urllib.parse import urlencode

import msgspec

from startable.server.alerts.addresses import Address, Kind
from startable.server.alerts.messages import Message
from startable.server.alerts.outgoing import Post

_JSON = {"Content-Type": "application/json"}
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#@:/-]|(?<=\w)\.(?=\w)|(?<=^\d)\.", re.MULTILINE)
"""What could begin formatting, a mention, an emoji or a link. A backslash before it makes it plain."""
_DISCORD_NO_PREVIEWS = 1 << 2


def post_for(address: Address, message: Message, site: str) -> Post:
    """`site` is the server's own address, with a last slash."""
    return _FORMATS[address.kind](address.url, message, site + message.path)


def _discord(url: str, message: Message, link: str) -> Post:
    title, body = (_DISCORD_MARKUP.sub(r"\\\g<0>", text) for text in (message.title, message.body))
    sent = {
        "content": f"**{title}**\n{body}\n<{link}>",
        "allowed_mentions": {"parse": []},
        "flags": _DISCORD_NO_PREVIEWS,
    }
    # Without `wait`, Discord reports success before it has tried.
    return Post(_with_query(url, wait="true"), _JSON, msgspec.json.encode(sent))


def _slack(url: str, message: Message, link: str) -> Post:
    text = html.escape(f"{message.title}\n{message.body}", quote=False)
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {"type": "section", "text": {"type": "mrkdwn", "text": f"<{html.escape(link, quote=False)}|Open>"}},
    ]
    sent = {"text": text, "mrkdwn": False, "blocks": blocks, "unfurl_links": False}
    return Post(url, _JSON, msgspec.json.encode(sent))


def _ntfy(url: str, message: Message, link: str) -> Post:
    """The title goes in the query, since a header takes only ASCII."""
    headers = {"Content-Type": "text/plain; charset=utf-8"}
    return Post(_with_query(url, title=message.title, click=link), headers, message.body.encode())


def _with_query(url: str, **parameters: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(parameters)}"


_FORMATS: dict[Kind, Callable[[str, Message, str], Post]] = {"discord": _discord, "slack": _slack, "ntfy": _ntfy}
