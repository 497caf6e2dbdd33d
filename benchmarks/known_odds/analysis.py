"""The roles of Call the Coin."""

from collections.abc import Iterable, Sequence

from startable.engine.hooks.analysis import Analysis, Role, RoleSet, Subject

from .title import BADGES, CoinRules, Toss

_TURNS = RoleSet("turn", "turn order", [Role("first", "the first turn"), Role("second", "the second")], seating=True)
_BADGES = RoleSet("badges", "badge", [Role(badge, f"the {badge}") for badge in BADGES], matched=True)


class CoinAnalysis(Analysis):
    def headlines(self) -> Sequence[str]:
        return ("win_rate.first",)

    def role_sets(self) -> Sequence[RoleSet]:
        return _TURNS, _BADGES

    def holders(self, toss: Toss) -> Iterable[tuple[str, int]]:
        badges = [(BADGES[badge], seat) for seat, badge in enumerate(toss.badges)]
        return [("first", toss.first), ("second", 1 - toss.first), *badges]

    def subjects(self) -> Sequence[Subject]:
        return [Subject(f"badges.{badge}", badge.capitalize(), "badge", "role", role=badge) for badge in BADGES]

    def present(self, toss: Toss) -> Iterable[str]:
        return [f"badges.{BADGES[badge]}" for badge in toss.badges]

    def round_of(self, toss: Toss) -> int:
        return 1


def analysis(rules: CoinRules) -> Analysis:
    return CoinAnalysis()
