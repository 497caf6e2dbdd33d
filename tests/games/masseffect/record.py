"""Records games again after the content has changed: python -m tests.games.masseffect.record

It writes wins.txt, a line for each victory of each mission, and this game's files in tests/games/records.
"""

import json
from pathlib import Path

import msgspec

import startable
from startable.bots.players import GreedyBot
from startable.bots.search import SearchBot
from startable.engine import internal, records

WINS = Path(__file__).with_name("wins.txt")
GREEDY_TRIES = 40
ENDINGS = {
    "paragon": ("1a", "greedy"),
    "renegade": ("1a", "greedy"),
    "loyalty": ("loyalty-liara", "greedy"),
    "shepard_down": ("3c", "random"),
    "time": ("2a", "random"),
    "objective_failed": ("loyalty-liara", "random"),
    "complete": ("campaign", "greedy"),
    "lost": ("campaign", "random"),
}


def find(game, ending, name="greedy"):
    """The first seed on which a bot that plays for this ending gets it. A small search takes over if greedy fails."""
    for seed in range(500):
        if name != "greedy":
            bot = startable.bot(name, seed=seed)
        elif seed < GREEDY_TRIES:
            bot = GreedyBot(seed, {"aim": ending})
        else:
            bot = SearchBot(seed, {"aim": ending}, iterations=20)
        state, journal = internal.deal(game, seed)
        steps = [{"kind": "deal", "chance": journal.chance}]
        while not state.over:
            action = bot.choose(state, 0)
            chance = internal.play(state, 0, action).chance
            steps.append({"kind": "action", "seat": 0, "text": action} | ({"chance": chance} if chance else {}))
        if state.result.ending == ending:
            return seed, steps, state
    raise LookupError(f"No {ending} with {game.options}.")


def write_wins():
    lines = []
    for mission in internal.rules(startable.load("masseffect")).box.missions:
        for victory in mission.victories:
            seed, steps, _ = find(startable.load("masseffect", mission=mission.id), victory.role)
            lines.append(f"{mission.id} {victory.role} {seed}: {','.join(step['text'] for step in steps[1:])}\n")
    WINS.write_text("".join(lines))


def write_record(ending, mission, bot):
    game = startable.load("masseffect", mission=mission)
    seed, steps, state = find(game, ending, bot)
    content = msgspec.to_builtins(internal.content(game))
    if mission != "campaign":  # the other missions would only make the file large
        content["missions"] = {mission: content["missions"][mission] | {"leads_to": []}}
    record = {"format": records.FORMAT, "game": game.id, "options": game.options, "content": content}
    record |= {"seed": str(seed), "names": [bot], "result": msgspec.to_builtins(state.result), "steps": steps}
    path = WINS.parents[1] / "records" / f"masseffect-{ending}.json"
    path.write_text(json.dumps(record, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    write_wins()
    for ending, (mission, bot) in ENDINGS.items():
        write_record(ending, mission, bot)
