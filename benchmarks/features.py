"""Time and memory of every command, Python function and Prolog goal, on small and large inputs.

python benchmarks/features.py [WORD...]      only the rows that have one of these words

Users' worlds are tried at two scales and data at three, each ten times the last. A training also
runs if a row that is wanted needs its model. A command is stopped after MAX_CPU_SECONDS.
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from itertools import chain, product
from pathlib import Path

from scaled_inputs import write_inputs

import rrl

EXAMPLES = Path(__file__).parent.parent / "examples"
SIZES = [{"width": 6, "height": 12}, {"width": 10, "height": 20}, {"width": 16, "height": 32}]
SCALES, MAX_CPU_SECONDS = (1, 10, 100), 60
# How each model is trained, and how its world is chosen at a scale.
USERS_MODELS = {
    "courier.pl": (f"{EXAMPLES}/courier.pl --episodes 12", "--set size={}0"),
    "pumps.pl": (f"{EXAMPLES}/pumps.pl --episodes 12", "--set pumps={}0"),
    "post.pl": (
        f"{EXAMPLES}/post/domain.pddl --problems {EXAMPLES}/post/small",
        "--state post{}.pddl",
    ),
    "garden.pl": (
        f"{EXAMPLES}/rddl/garden.rddl --problems {EXAMPLES}/rddl/medium.rddl --episodes 12",
        "--state garden{}.rddl",
    ),
}


def commands() -> Iterator[str]:
    for size in SIZES:
        flags = " ".join(f"--set {name}={value}" for name, value in size.items())
        yield f"train tetris {flags} --episodes 10 --out t.pl"
        yield "simplify t.pl --rules 10 --out s.pl"
        yield f"eval tetris-best {flags} --budget 2e5"
        yield f"play tetris-best {flags} --steps 1000 --json"
        yield f"show tetris-best {flags} --top 5"
        yield f"explain tetris-best {flags}"
        yield f"query tetris-best 'best(A)' {flags}"
        yield f"report tetris-best {flags} --out r.html"
        yield f"facts tetris {flags}"
    yield "train blocks --episodes 300 --out b.pl"
    yield from (f"eval b.pl --set blocks={n} --episodes 10" for n in (10, 100))
    yield from users_commands()
    yield from (f"eval bdcl --set rows={n} --set columns={n} --episodes 1" for n in (7, 22))
    yield from (f"eval backgammon-best --episodes {n}" for n in (100, 1000))
    yield from (f"eval lqr --episodes {n}" for n in (100, 1000))
    yield from (f"eval demonstrator --episodes {n}" for n in (100, 1000))
    yield from (
        f"check {name}"
        for name in ("tetris", "blocks", "channels", "backgammon", "helicopter", "hockey")
    )
    yield "compare maze --learner table --learner tg --episodes 10 --seeds 2 --games 5"
    yield "list"


def users_commands() -> Iterator[str]:
    for model, (training, world) in USERS_MODELS.items():
        yield f"train {training} --out {model}"
        yield f"check {training.partition(' --episodes')[0]}"
        yield f"show {model} --format sentences"
        for flags in map(world.format, SCALES[:2]):
            yield f"eval {model} {flags} --episodes 10"
            yield f"play {model} {flags} --json"
            yield f"explain {model} {flags}"
            yield f"query {model} 'best(A)' {flags}"
            yield f"report {model} {flags} --out r.html"
    yield "simplify courier.pl --out s.pl"
    yield "train gym:CartPole-v1 --episodes 5 --out cart.pl"
    yield from (f"eval cart.pl --episodes {10 * scale}" for scale in SCALES[:2])
    for scale in SCALES:
        yield f"fit towers{scale}.kb --out towers.pl"
        yield f"mln infer {EXAMPLES}/club.mln --evidence club{scale}.db --query Competes"
        yield f"mln learn {EXAMPLES}/club.mln --data club{scale}.db --out learned{scale}.mln"


def calls() -> Iterator[tuple[str, Callable[[], object]]]:
    for size in SIZES:
        model, name = rrl.load("tetris-best", size), "{width}×{height}".format(**size)
        session = rrl.session(model)
        yield f"Python: load, {name}", lambda size=size: rrl.load("tetris-best", size)
        yield f"Python: best, {name}", lambda session=session: session.model.best(session.state)
        yield f"Python: explain, {name}", session.explain
        for goal in ("best(A)", "best(A), why(A, R)", "aggregate_all(count, about(_, hole), N)"):
            yield f"Prolog: {goal}, {name}", lambda session=session, goal=goal: session.query(goal)


def users_calls(models: list[str]) -> Iterator[tuple[str, Callable[[], object]]]:
    for model, scale in product(models, SCALES[:2]):
        option, value = USERS_MODELS[model][1].format(scale).split()
        world = {"state": value} if option == "--state" else {"settings": dict([value.split("=")])}
        name, session = f"{model} {value}", rrl.session(model, **world)
        yield f"Python: session, {name}", partial(rrl.session, model, **world)
        yield f"Python: best, {name}", partial(session.model.best, session.state)
        yield f"Python: explain, {name}", session.explain
        yield f"Prolog: best(A), {name}", partial(session.query, "best(A)")


def run(line: str) -> None:
    began, command = time.perf_counter(), [sys.executable, "-m", "rrl", *shlex.split(line)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    _, status, usage = os.wait4(process.pid, 0)
    cost = f"{time.perf_counter() - began:7.2f} s {usage.ru_utime + usage.ru_stime:7.2f} CPU s"
    shown = line.replace(f"{EXAMPLES}", "examples") + " (failed)" * bool(status)
    print(f"{cost} {usage.ru_maxrss >> 10:5} MB  rrl {shown}", flush=True)


def main() -> None:
    def is_wanted(row: str) -> bool:
        return any(word in row for word in sys.argv[1:] or [""])

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for scale in SCALES:
            write_inputs(scale)
        lines = [*commands()]
        needed = {word for line in filter(is_wanted, lines) for word in line.split()}
        for line in lines:
            if is_wanted(line) or (line.startswith("train") and line.split()[-1] in needed):
                run(line)
        for name, call in chain(calls(), users_calls([*filter(needed.__contains__, USERS_MODELS)])):
            if is_wanted(name):
                call()
                began = time.process_time()
                for _ in range(3):
                    call()
                print(f"{1000 * (time.process_time() - began) / 3:9.2f} ms  {name}", flush=True)


if __name__ == "__main__":
    main()
