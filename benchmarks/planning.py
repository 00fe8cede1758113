"""Trains on small planning problems, solves the large ones, and validates the plans.

python benchmarks/planning.py ipc FOLDER [--domains ferry ...] [--seeds 3] [--rounds N] [--validate]
python benchmarks/planning.py classical FOLDER --lama fast-downward.py [--seeds 3] [--validate]

For `ipc`, FOLDER has best_known_lengths.json and the learning track's domains. For `classical`
it has a folder for each domain, of whose problems the smaller half is trained on. --validate needs
pymimir.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

import rrl

MAX_BYTES = 4 * 2**30
LAMA_SECONDS = 300


def is_valid(domain: Path, problem: str, lines: list[str]) -> bool:
    """Whether pymimir allows each step, and finds that the last reaches the goal."""
    import pymimir

    # It insists on a requirement that some files leave out.
    text = re.sub(
        r"(?i)\(:requirements(?![^)]*:typing)", r"\g<0> :typing", domain.read_text("utf-8")
    )
    text = re.sub(r"\(in (\?\w+) \1\)", r"(in \1 ?other)", text)  # Logistics names one twice.
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "domain.pddl")).write_text(text, encoding="utf-8")
        task = pymimir.Problem(pymimir.Domain(copy), Path(problem))
    schemas = {own.get_name().lower(): own for own in task.get_domain().get_actions()}
    declared = *task.get_domain().get_constants(), *task.get_objects()
    objects, state = {own.get_name().lower(): own for own in declared}, task.get_initial_state()
    for name, *arguments in (line[1:-1].split() for line in lines):
        action = task.new_ground_action(schemas[name], [objects[own] for own in arguments])
        if not action.is_applicable(state):
            return False
        state = action.apply(state)
    return bool(task.get_goal_condition().holds(state))


def validity(domain: Path, plans: list[rrl.Plan]) -> str:
    """A plan without its ends is tried too, to show that the validator can refuse."""
    valid = sum(is_valid(domain, plan.problem, plan.lines) for plan in plans)
    assert not is_valid(domain, plans[0].problem, plans[0].lines[1:-1])
    return f"; {valid} of {len(plans)} plans valid"


def trained(
    domain: Path, problems: list[Path], seed: int, rounds: int | None
) -> tuple[rrl.Model, str]:
    began = time.perf_counter()
    model = rrl.train(domain, problems=problems, seed=seed, episodes=rounds)
    clauses = model.text().count("\nstrategy(")
    return model, f"seed {seed}: {clauses} rules in {time.perf_counter() - began:.0f} s"


def run_ipc(given: argparse.Namespace, name: str, seed: int) -> tuple[str, dict[str, float]]:
    """Runs in a process of its own, whose memory is limited."""
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    home, best = given.folder / name, given.folder / "best_known_lengths.json"
    model, line = trained(home / "domain.pddl", [home / "training"], seed, given.rounds)
    found = rrl.eval(model, problems=home / "testing", best_known=best, seconds=given.seconds)
    late = [plan for plan in found.plans if plan.solved and plan.seconds > given.seconds]
    line += "; policy alone {solved_by_policy} solved, {score_by_policy:.1f}".format(
        **found.measures
    )
    line += "; with search {solved} solved, {score:.1f}".format(**found.measures)
    line += f"; of {len(found.plans)}; slowest {max(plan.seconds for plan in found.plans):.1f} s"
    line += f" ({len(late)} solved late)" * bool(late)
    line += f"; {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB"
    if given.validate:
        plans = [p for p in found.plans if p.solved and "hard" not in Path(p.problem).parts]
        line += validity(home / "domain.pddl", plans)
    return f"{name}, {line}", dict(found.measures)


def ipc(given: argparse.Namespace) -> None:
    runs = [(name, seed) for seed in range(given.seeds) for name in given.domains]
    totals = [[0.0, 0.0] for _ in range(given.seeds)]
    with ProcessPoolExecutor(given.jobs, get_context("spawn"), max_tasks_per_child=1) as pool:
        results = pool.map(run_ipc, [given] * len(runs), *zip(*runs, strict=True))
        for (_, seed), (line, measures) in zip(runs, results, strict=True):
            print(line, flush=True)
            totals[seed][0] += measures["score_by_policy"]
            totals[seed][1] += measures["score"]
    for seed, (alone, searching) in enumerate(totals):
        print(f"seed {seed}: {alone:.1f} by the policy alone, {searching:.1f} with search")


def lama(program: Path, domain: Path, problem: Path) -> tuple[int | None, float]:
    """The length of LAMA's first plan, and the seconds that it took or was given."""
    line = [
        sys.executable,
        program,
        "--overall-time-limit",
        f"{LAMA_SECONDS}s",
        "--alias",
        "lama-first",
    ]
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        result = subprocess.run(
            [*line, domain, problem], cwd=folder, capture_output=True, text=True
        )
    length = re.search(r"Plan length: (\d+)", result.stdout)
    return length and int(length[1]), time.perf_counter() - began


def command_seconds(model: rrl.Model, problems: list[Path], seconds: float) -> float:
    """The time that `rrl eval` takes, from the start of its process."""
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model.pl"))
        line = [sys.executable, "-m", "rrl", "eval", path, "--json", f"--seconds={seconds}"]
        began = time.perf_counter()
        result = subprocess.run(
            [*line, *(f"--problems={own}" for own in problems)], capture_output=True, check=True
        )
    assert len(json.loads(result.stdout)["plans"]) == len(problems)
    return time.perf_counter() - began


def classical(given: argparse.Namespace) -> None:
    theirs_in_all, ours_in_all = 0.0, [0.0] * given.seeds
    for home in (given.folder.resolve() / name for name in given.domains):
        domain, files = home / "domain.pddl", home.glob("p*.pddl")
        problems = sorted(files, key=lambda path: [*map(int, re.findall(r"\d+", path.name))])
        small, large = problems[: len(problems) // 2], problems[len(problems) // 2 :]
        peer = {str(path): lama(given.lama.resolve(), domain, path) for path in large}
        theirs_in_all += (theirs := sum(seconds for _, seconds in peer.values()))
        for seed in range(given.seeds):
            model, line = trained(domain, small, seed, given.rounds)
            found = rrl.eval(model, problems=large, seconds=given.seconds)
            plans = [plan for plan in found.plans if plan.solved]
            ratio = fmean(len(p.lines) / best for p in plans if (best := peer[p.problem][0]))
            ours_in_all[seed] += (ours := command_seconds(model, large, given.seconds))
            line += "; {solved} solved, {solved_by_policy} by the policy".format(**found.measures)
            line += f", of {len(large)}; {ratio:.2f} of LAMA's length"
            line += f"; {ours:.1f} s against {theirs:.1f}"
            print(
                f"{home.name}, {line}{validity(domain, plans) if given.validate else ''}",
                flush=True,
            )
    for seed, ours in enumerate(ours_in_all):
        print(
            f"seed {seed}: {ours:.1f} s against {theirs_in_all:.1f}, or {theirs_in_all / ours:.1f}×"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["ipc", "classical"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--domains", nargs="+", help="by default, all")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--rounds", type=int, help="of training, in place of the default")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--jobs", type=int, default=1, help="for ipc")
    parser.add_argument("--lama", type=Path, help="fast-downward.py, which up-fast-downward has")
    parser.add_argument(
        "--validate", action="store_true", help="for ipc, the easy and medium plans"
    )
    given = parser.parse_args()
    given.domains = given.domains or sorted(
        p.parent.name for p in given.folder.glob("*/domain.pddl")
    )
    (ipc if given.set == "ipc" else classical)(given)


if __name__ == "__main__":
    main()
