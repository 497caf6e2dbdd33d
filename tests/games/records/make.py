"""Records a game between bots with a given ending: python -m tests.games.records.make GAME ENDING BOT... [KEY=VALUE...]

The steps' states and words are left out, so the file holds only what the rules need to play it again.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.serving import Server, Table


def main(game, ending, *rest):
    seats = [word for word in rest if "=" not in word]
    options = dict(word.split("=") for word in rest if "=" in word)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "tables.db") as server:
        tables = (Table(server.http, seats, game, options=options, seed=seed) for seed in range(1, 200))
        table = next(table for table in tables if table.finished()["result"]["ending"] == ending)
        record = server.http.get(f"{table.path}/record").json()
    steps = [
        {key: value for key, value in step.items() if key not in ("state", "lines")} for step in record.pop("steps")
    ]
    text = json.dumps(record)[:-1] + ', "steps": [\n' + ",\n".join(map(json.dumps, steps)) + "\n]}\n"
    Path(__file__).with_name(f"{game}-{ending}.json").write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
