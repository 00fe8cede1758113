"""Plans, as a table and as a verdict."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from rrl.views.wording import count_of

if TYPE_CHECKING:
    from rrl.planning.solving import Plan

LOOP_STEPS_SHOWN = 12
SEARCH_ENDINGS = {
    "no plan": "A search has shown that there is no plan, or none that the model's bans allow.",
    "out of time": "A search found no plan in time; --seconds allows more.",
    "too large": "A search found no plan within its memory, and --steps.",
}


def plan_fields(plan: "Plan") -> dict[str, Any]:
    """A plan's summary for JSON output, without its moves."""
    fields = {"problem": plan.problem, "solved": plan.solved, "outcome": plan.outcome}
    loop = {} if plan.loop_start is None else {"loop": plan.lines[plan.loop_start :]}
    sizes = {"length": len(plan.lines), "cost": plan.cost, "seconds": round(plan.seconds, 3)}
    optional = {"run": plan.run, "search": plan.search, "own_steps": plan.own_steps}
    return fields | sizes | loop | {name: own for name, own in optional.items() if own is not None}


def verdict(plan: "Plan") -> str:
    moves = count_of(len(plan.lines), "move")
    if plan.solved:
        cost = "" if plan.costs is None else f", at a cost of {plan.cost:,}"
        solved = f"Solved in {moves} and {plan.seconds:.1f} s{cost}."
        if plan.own_steps is None:
            return solved
        return (
            f"{solved} The policy alone failed, so this took a search; "
            f"the policy would make {plan.own_steps:,} of those moves itself."
        )
    if plan.run is not None:
        advice = "Another --seed gives another run."
    elif plan.search:
        advice = SEARCH_ENDINGS[plan.search]
    elif plan.outcome == "cut short":
        advice = "The limits are --seconds and --steps."
    else:
        advice = "Without --policy-only, a search goes on from there."
    if plan.loop_start is None:
        ending = "is in a dead end" if plan.outcome == "dead end" else "is cut short"
        return f"Not solved: the policy {ending} after {moves}. {advice}"
    loop = plan.lines[plan.loop_start :]
    shown = [*loop[:LOOP_STEPS_SHOWN], *["..."] * (len(loop) > LOOP_STEPS_SHOWN)]
    head = f"Not solved: from move {plan.loop_start + 1:,} on, the policy would repeat for ever:"
    return "\n  ".join([head, *shown]) + f"\n{advice}"


def plans_table(plans: Sequence["Plan"], measures: Mapping[str, float]) -> str:
    paths = [Path(plan.problem).absolute() for plan in plans]
    folder = os.path.commonpath([path.parent for path in paths])
    names = [str(path.relative_to(folder)) for path in paths]
    width = max(map(len, [*names, "problem"]))
    has_chance = plans[0].run is not None
    rows = (_run_rows if has_chance else _plan_rows)(names, plans)
    lines = [f"{name:{width}}  {cells}" for name, cells in rows]
    total = f"{measures['solved']} of {len(plans)}{' runs' * has_chance} solved"
    total += _score(measures, "score")
    if "solved_by_policy" in measures:
        total += f"; {measures['solved_by_policy']} by the policy alone"
        total += _score(measures, "score_by_policy")
    return "\n".join([*lines, total])


def _score(measures: Mapping[str, float], name: str) -> str:
    return f", for a score of {measures[name]:.1f}" if name in measures else ""


def _plan_rows(names: Sequence[str], plans: Sequence["Plan"]) -> Iterator[tuple[str, str]]:
    has_costs = any(plan.costs is not None for plan in plans)
    yield "problem", f"outcome    length{'        cost' * has_costs}  seconds"
    for name, plan in zip(names, plans, strict=True):
        cost = f"  {plan.cost:10,}" * has_costs
        cells = f"{plan.outcome:9}  {len(plan.lines):6,}{cost}  {plan.seconds:7.2f}"
        if plan.own_steps is not None:
            cells += f"  by search; the policy's own moves: {plan.own_steps:,}"
        elif plan.search:
            cells += f"  search: {plan.search}"
        elif plan.loop_start is not None:
            loop = plan.lines[plan.loop_start :]
            cells += f"  {' '.join(loop[:2])}{' ...' * (len(loop) > 2)}"
        yield name, cells


def _run_rows(names: Sequence[str], plans: Sequence["Plan"]) -> Iterator[tuple[str, str]]:
    """A row for all the random runs of each problem. The mean cost is that of the solved runs."""
    yield "problem", "solved  dead end  cut short  mean cost  seconds"
    for name, pairs in groupby(zip(names, plans, strict=True), key=lambda pair: pair[0]):
        runs = [plan for _, plan in pairs]
        costs = [run.cost for run in runs if run.solved]
        lost = sum(run.outcome == "dead end" for run in runs)
        counts = f"{len(costs):6}  {lost:8}  {len(runs) - len(costs) - lost:9}"
        mean = f"{fmean(costs):,.1f}" if costs else "-"
        yield name, f"{counts}  {mean:>9}  {sum(run.seconds for run in runs):7.2f}"
