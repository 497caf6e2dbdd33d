"""`startable serve`."""

import asyncio
import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from startable.cli.database import Database, place_of
from startable.engine import packs
from startable.engine.errors import BadInput
from startable.engine.registry import assemble, find_title

DEFAULT_PORT = 8642
MAX_TABLES = 100_000


def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let devices on the home network join.")] = False,
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    db: Database = None,
    url: Annotated[
        str | None,
        typer.Option(envvar="STARTABLE_URL", help="The address that players use, such as https://club.example/table/."),
    ] = None,
    password: Annotated[
        str | None, typer.Option(envvar="STARTABLE_PASSWORD", help="Require this for new tables and uploads.")
    ] = None,
    no_password: Annotated[
        bool,
        typer.Option("--no-password", envvar="STARTABLE_NO_PASSWORD", help="Let anyone set tables at a public --url."),
    ] = False,
    max_tables: Annotated[int, typer.Option(min=0, help="Refuse new tables beyond these.")] = MAX_TABLES,
    pack: Annotated[list[Path] | None, typer.Option(help="A content pack for new tables. Repeatable.")] = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="FILE", help="A .py or trained bot. Repeatable.")] = None,
    alert_service: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND=URL",
            envvar="STARTABLE_ALERT_SERVICES",
            help="Let alerts go there too, as in ntfy=https://ntfy.club.example. Repeatable.",
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Start the table."""
    from startable.server import logs, run
    from startable.server.alerts.addresses import parse_service
    from startable.server.app import create_app
    from startable.server.bots import check_own_bots
    from startable.server.config import Config, is_public, new_key, public_url
    from startable.server.http import network
    from startable.server.services import Services
    from startable.store.database import shown
    from startable.store.store import Store

    if lan and host is not None:
        raise BadInput("Give --lan or --host, not both.")
    if password is not None and not password.strip():
        raise BadInput("The password is empty. Give one, or leave --password out.")
    if password is not None and no_password:
        raise BadInput("Give a password or --no-password, not both.")
    url, given_key = url and public_url(url), os.environ.get("STARTABLE_KEY", "").strip()
    if url and is_public(url) and password is None and not no_password:
        raise BadInput(
            f"At {url} strangers could keep your bots busy and fill your disk. "
            "Give a password in STARTABLE_PASSWORD, or allow that with --no-password."
        )
    alert_services = [parse_service(each) for each in alert_service or []]
    _check_packs(pack or [])
    asyncio.run(check_own_bots(bot or []))
    place = place_of(db)
    with network.listen(network.EVERY_INTERFACE if lan else host or network.LOOPBACK, port) as listener:
        local_url, network_url = network.urls(*listener.getsockname()[:2])
        key = given_key or new_key()
        config = Config(url or network_url, password and password.strip(), key, behind_proxy=bool(url))
        services = Services(
            Store(place), pack or [], own_bots=bot or [], max_tables=max_tables, alert_services=alert_services
        )
        app = create_app(services, config)
        opened = not network.is_loopback(listener.getsockname()[0])
        announce(local_url, config.network_url, opened, shown(place), "in STARTABLE_KEY" if given_key else config.key)
        if not no_browser:
            open_browser(local_url)
        logs.start()
        run.run(app, listener)


def announce(local_url: str, network_url: str | None, opened: bool, place: str, key: str) -> None:
    import segno

    print(f"The table is at {local_url}")
    if network_url:
        print(f"Friends can open {network_url} or scan this:")
        segno.make(network_url, micro=False).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    elif opened:
        print("This computer seems to be on no home network. If it is, give its address there with --host, not --lan.")
    else:
        print("Only this computer can reach it. To let your home network in, start with --lan.")
    print(f"The lab is at {local_url}lab, all tables at {local_url}operator, and the operator's key is {key}")
    print(f"Games are kept in {place}. Press Ctrl-C to stop.", flush=True)


def _check_packs(paths: list[Path]) -> None:
    read = [packs.read_pack(path) for path in paths]
    for game_id in {pack.game for pack in read}:
        title = find_title(game_id)
        assemble(title, None, {}, packs.content_of(title, [pack for pack in read if pack.game == game_id]))


def open_browser(url: str) -> None:
    """Opens the page. Call it once the socket listens, so that the first request waits instead of failing."""
    if _has_screen():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _has_screen() -> bool:
    """Whether there is a display. Without one, Python would start a text browser in the server's own terminal."""
    return sys.platform != "linux" or any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
