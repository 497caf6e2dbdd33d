"""The lab finds an overpowered artifact, and `tune` repairs it. It plays about 12,000 games of The Void.

.venv/bin/python benchmarks/planted_imbalance.py [FLAG...]

Any flags, such as --workers 1, go to each command.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PACK = Path(__file__).with_name("overpowered.toml")
FIND = "simulate void --players 4 --games 400"
REPAIR = (
    "tune void --players 4 --vary artifacts.as.amount=1,2,4,8 --target win_rate.as=25% --games 1200 --check-games 3000"
)


def startable(command: str, *more: str | Path) -> str:
    print(f"\nstartable {command} --pack {PACK.name}", flush=True)
    line = [sys.executable, "-m", "startable", *command.split(), "--pack", PACK, *more, *sys.argv[1:]]
    return subprocess.check_output(line, text=True, encoding="utf-8")


if __name__ == "__main__":
    findings = startable(FIND)
    print(findings[findings.find("Established.") :], flush=True)
    with tempfile.TemporaryDirectory() as folder:
        repaired = Path(folder) / "repaired.toml"
        tuned: dict[str, Any] = json.loads(startable(REPAIR, "--out", repaired, "--json"))
        for finding in tuned["findings"]:
            print(finding["headline"], finding["detail"])
        print(tuned["checks"], repaired.read_text("utf-8"), sep="\n")
    sys.exit("AS<6 is favoured" not in findings or tuned["verdict"] != "met")
