"""Gives a browser seats at a `tests.serving.Table`, whose tokens go on working for the test."""

import re
from functools import cache

import httpx2

from startable.server import assets

_COOKIE_OF_TOKEN = {}
"""Browsers that are given the same seat are one player's."""


@cache
def _client():
    return httpx2.Client(trust_env=False, timeout=60)


def _call(url, route, cookie, body=None):
    headers = {"Cookie": cookie} | ({} if body is None else {"Startable-Version": assets.VERSION})
    reply = _client().request("GET" if body is None else "POST", f"{url}/{route}", json=body, headers=headers)
    _client().cookies.clear()
    return reply.raise_for_status()


def _cookie_of(page):
    found = (f"{each['name']}={each['value']}" for each in page.context.cookies())
    return "; ".join(cookie for cookie in found if cookie.startswith("startable_"))


def give(page, table, seats=None):
    """Those seats, or else all that the table has tokens for. Call it before the table's page is opened."""
    url = str(table.http.base_url).rstrip("/")
    tokens = [token for seat, token in enumerate(table.tokens) if token and (seats is None or seat in seats)]
    if not tokens:
        return
    cookie = _cookie_of(page) or _COOKIE_OF_TOKEN.get(tokens[0], "")
    cookie = _call(url, "ui/me", cookie, {}).headers.get("set-cookie", "").partition(";")[0] or cookie
    _call(url, "ui/me/takeover", cookie, {"tables": {table.id: tokens}})
    _COOKIE_OF_TOKEN.update(dict.fromkeys(tokens, cookie))
    pairs = re.findall(r"(\w+)=([^;]+)", cookie)
    page.context.add_cookies([{"name": name, "value": key, "url": f"{url}/", "httpOnly": True} for name, key in pairs])


def held(page, url, table_id):
    """The seats that the browser's player holds."""
    me = _call(url, f"ui/me?table={table_id}", _cookie_of(page)).json()
    return me["seats"] if me else []


def key_of(page):
    """The key in the browser's cookie. With it, a test can act for the player's only seat at a table."""
    return _cookie_of(page).partition("=")[2]
