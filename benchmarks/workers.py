"""Two workers' decisions a second, beside those of two runs at once. It needs two idle cores.

python benchmarks/workers.py
"""

import json
import subprocess
import sys
import time

EPISODES = 1200
EVAL = [sys.executable, "-m", "rrl", "eval", "tetris-40", "--set", "height=10", "--json"]


def pace(*runs: str) -> float:
    began, pipes = time.perf_counter(), {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*EVAL, *options.split()], **pipes) for options in runs]
    steps = sum(json.loads(process.communicate()[0])["steps"] for process in processes)
    return steps / (time.perf_counter() - began)


if __name__ == "__main__":
    apart = pace(*[f"--episodes {EPISODES}"] * 2)
    together = pace(f"--episodes {2 * EPISODES} --jobs 2")
    print(f"two runs {apart:,.0f}; two workers {together:,.0f}, or {together / apart:.1%}")
