"""A few words by which a player can tell their devices apart."""

from collections.abc import Mapping

_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "CriOS/": "Chrome",
    "Chrome/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "CrOS": "a Chromebook",
    "Windows": "Windows",
    "Macintosh": "a Mac or an iPad",
    "Linux": "Linux",
}
"""In both, the first that matches counts, since each browser also names those that it imitates."""


def device_label(headers: Mapping[str, str]) -> str:
    """As in "Firefox on Android". None of the sender's own text is kept."""
    agent = headers.get("user-agent", "")
    if not agent.startswith("Mozilla/"):
        return "A program"
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A browser")
    return next((f"{browser} on {name}" for sign, name in _SYSTEMS.items() if sign in agent), browser)
