"""Buttons that send a table's commands."""

import htpy as h


def command_button(command: str, label: str, seat: int | None = None, warning: str | None = None) -> h.Element:
    target = None if seat is None else str(seat)
    return h.button(type="button", data_command=command, data_seat=target, data_warn=warning)[label]
