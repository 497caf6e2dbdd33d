"""Whether pieces are used at all: in a few games of their own, or in a run that was not made for them."""

from collections import Counter

from startable.engine import internal, packs
from startable.engine.game import Game
from startable.engine.packs.keys import is_within, tree_of
from startable.kit.drawing.phrases import counted
from startable.lab.pieces.changes import changes
from startable.lab.pieces.experiments import Designer
from startable.lab.running.play import Played, play
from startable.lab.spec import Run
from startable.lab.stats.findings import Finding, some
from startable.lab.stats.totals import Totals


def uses(game: Game, key: str, games: int) -> Counter[str] | None:
    """The uses, by key, in greedy games that are dealt the piece at `key`. They end with the first in which it is used.

    None if the lab cannot bring that piece into play.
    """
    designer = Designer(Run(game, ("greedy",), games, 0))
    subject = next((subject for subject in designer.subjects if is_within(key, subject.key)), None)
    if subject is None or not (runs := designer.alone(subject).runs):
        return None
    found: Counter[str] = Counter()
    for index in range(games):
        played = play(runs[0], index, tracked=True)
        if isinstance(played, Played) and played.tracker:
            found += played.tracker.notes.uses | Counter(played.tracker.used)
        if found[subject.key]:
            break
    return found


def warnings(run: Run, totals: Totals) -> list[Finding]:
    """Warns of the pieces that the run's pack adds or changes, and that none of its games used."""
    original, content = tree_of(packs.content_of(internal.title(run.game))), tree_of(internal.content(run.game))
    changed = [c.subject for c in changes(list(run.analysis.subjects()), original, content) if c.kind != "reworded"]
    idle = [subject.name for subject in changed if not subject.absent and not totals.table("used_in")[subject.key]]
    if not idle:
        return []
    headline = f"{some(idle)}, which the pack adds or changes, {'were' if idle[1:] else 'was'} never used."
    detail = (
        f"So these {counted(totals.games, 'game')} say nothing of {'them' if idle[1:] else 'it'}. Compare the pack "
        "with the original instead: that gives each of its pieces games of its own."
    )
    return [Finding("warning", headline, detail, "uses")]
