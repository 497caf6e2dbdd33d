"""How much skill counts against luck: what a good bot loses by making some of its decisions at random."""

from dataclasses import dataclass, replace

from startable.kit.drawing.phrases import counted
from startable.lab import phrases
from startable.lab.spec import Run, Study
from startable.lab.stats import measures
from startable.lab.stats.estimates import Estimate
from startable.lab.stats.findings import Finding
from startable.lab.stats.totals import Totals

NOISE_LEVELS = (0.05, 0.25, 1.0)
_MIN_GAMES = 60
_MAX_GAMES = 400


@dataclass(frozen=True)
class SkillCurve:
    bot: str
    noun: str
    is_share: bool
    games: int
    """At each level."""
    levels: list[tuple[float, Estimate]]
    """Each share of random decisions, with its result. With rivals the first is the fair share, and is not played."""
    has_rivals: bool

    def finding(self) -> Finding:
        figures = {noise: phrases.level(estimate.mean, self.is_share) for noise, estimate in self.levels}
        who = "one player makes" if self.has_rivals else "the players make"
        headline = (
            f"Skill against luck: {self.noun.lower()} {'go' if self.noun.endswith('s') else 'goes'} from {figures[0]} "
            f"to {figures[0.25]} if {who} one decision in four at random, and to {figures[1]} with pure chance."
        )
        detail = (
            f"The {self.bot} bot played {counted(self.games, 'game')} at each level. The 95% intervals of "
            f"the last two are {', and '.join(phrases.span(level, self.is_share) for _, level in self.levels[-2:])}."
        )
        return Finding("observed", headline, detail, "skill")


def usual_games(run: Run) -> int:
    return min(run.games, max(_MIN_GAMES, min(run.games // 5, _MAX_GAMES)))


def study_for(run: Run, games: int) -> Study:
    """A run for each level. With rivals, one seat at a time plays partly at random; otherwise the whole team does."""
    name = next((name for name in run.bots if name.lower() != "random"), "greedy")
    if run.has_rivals:
        return Study(
            tuple(replace(run, bots=(name,) * run.game.players, games=games, noise=noise) for noise in NOISE_LEVELS)
        )
    return Study(tuple(replace(run, bots=(name,), games=games, noise=noise) for noise in (0.0, *NOISE_LEVELS)))


def curve_of(study: Study, all_totals: list[Totals]) -> SkillCurve | None:
    """None if crashes or too few games leave a level without an estimate."""
    run, yardstick = study.runs[0], study.runs[0].yardstick
    estimates = [totals.estimate(measures.of_bot(0, yardstick)) for totals in all_totals]
    levels = [(each.noise, estimate) for each, estimate in zip(study.runs, estimates, strict=True) if estimate]
    if len(levels) < len(study.runs):
        return None
    sums = all_totals[0].sums[yardstick]
    if run.has_rivals:
        levels.insert(0, (0.0, Estimate(sums.mean, sums.mean, sums.mean, 0)))
    noun = "Wins" if yardstick == measures.WIN_RATE else measures.catalog(run)[yardstick]
    return SkillCurve(run.bots[0], noun, sums.is_share, run.games, levels, run.has_rivals)
