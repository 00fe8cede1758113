"""The learners on Tetris and on blocks: prints two tables, and draws their curves in a folder.

python benchmarks/ladder.py FOLDER [JOBS]
"""

import sys
from pathlib import Path
from typing import Any

import rrl

LADDERS: dict[str, dict[str, Any]] = {
    "tetris": {
        "learners": [
            *("linear", "mlp", "lspi", "lpi", "cem", "tg"),
            *(
                "rib:kernel=features,update=q",
                "kbr:kernel=features,update=risk,budget=100,states=200",
            ),
            "forest",
        ],
        "settings": {"height": 8},
        "minutes": 0.05,
        "options": {"check_steps": 200},
    },
    "blocks": {
        "learners": ["linear", "mlp", "tg", "forest", "rib", "kbr", "policy"],
        "settings": {"task": "on", "max_steps": 30},
        "test_settings": {"blocks": 10},
        "minutes": 0.04,
        "options": {"check_steps": 200},
    },
}

if __name__ == "__main__":
    folder, jobs = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1
    folder.mkdir(parents=True, exist_ok=True)
    for domain, given in LADDERS.items():
        found = rrl.compare(domain, seeds=3, games=30, points=4, jobs=jobs, **given)
        print(found, end="\n\n", flush=True)
        (folder / f"ladder-{domain}.svg").write_bytes(found.chart())
