"""`rrl.plan`, and the part of `rrl.eval` that makes a plan for each of many problems."""

import math
import statistics
from collections.abc import Callable
from itertools import compress

from rrl.api.arguments import ModelLike
from rrl.core.errors import RrlError
from rrl.core.files import PathLike, Paths, check_replaceable, write_atomically
from rrl.core.native import check_seed
from rrl.core.settings import Values, check_number
from rrl.core.workers import Workers
from rrl.domains import DomainLike
from rrl.domains.payload import WorkerPayload
from rrl.domains.prolog.problems import as_program, problem_sources
from rrl.evaluation.evaluation import Evaluation
from rrl.logic.swipl.theory import Source
from rrl.model.loading import load
from rrl.model.model import Model
from rrl.planning.solving import (
    Plan,
    PlanningBudget,
    best_known_lengths,
    competition_score,
    is_own_plan,
    solve,
)

RUNS = 30
"""How often `eval` plays each problem of a world with chance, as in the probabilistic IPC."""


def plan(
    model: ModelLike,
    problem: PathLike,
    out: PathLike | None = None,
    *,
    lookahead: int | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    policy_only: bool = False,
    engine: str = "kernel",
    seed: int = 0,
    settings: Values | None = None,
    domain: DomainLike | None = None,
    background: Paths = (),
) -> Plan:
    """Follows a policy from a problem's first state to the goal, and searches where it fails.

    Parameters
    ----------
    model, settings, domain, background
        As for `load`.
    problem
        A PDDL problem's file, or a file of facts for a Prolog world.
    out
        Where to write the plan, if it solves the problem.
    lookahead
        At each step, roll the policy out from this many best actions, and back out of dead ends.
    seconds, steps
        When to give up: by default after 120 seconds or 50,000 steps.
    policy_only
        Do not search: stop at a dead end or a repeated state.
    engine
        Where the rules run: `"kernel"`, which is C, or `"prolog"`. The policy's moves are the same.
    seed
        For a world with chance, in which the result is one random run of the policy.

    Returns
    -------
    Plan
        The actions taken, and the outcome.

    Examples
    --------
    >>> from rrl import train
    >>> problem = "examples/post/small/p2.pddl"
    >>> model = train("examples/post/domain.pddl", problems=problem, episodes=1)
    >>> found = plan(model, problem)
    >>> found.outcome, len(found.actions)
    ('solved', 5)
    """
    budget = planning_budget(lookahead, seconds, steps, engine, policy_only)
    player = load(model, settings, domain=domain, background=background)
    if out is not None:
        if not as_program(player.domain).is_deterministic:
            raise RrlError(
                f"{player.domain.name} has chance, so no plan is sure to work and none is saved; "
                "--record saves a run"
            )
        check_replaceable(out, is_own_plan, "a plan as rrl wrote it")
    [found] = solve(WorkerPayload(player), Source.read(problem), budget, check_seed(seed), 1)
    if out is not None and found.solved:
        write_atomically(out, found.text())
    return found


def planning_budget(
    lookahead: int | None, seconds: float | None, steps: int | None, engine: str, policy_only: bool
) -> PlanningBudget:
    default = PlanningBudget()
    return PlanningBudget(
        check_number("--lookahead", lookahead or 0, int, 0, 10**4),
        check_number("--seconds", default.seconds if seconds is None else seconds, float, 0.001),
        check_number("steps", default.steps if steps is None else steps, int, 0),
        engine,
        bool(policy_only),
    )


def evaluate_on_problems(
    model: Model,
    problems: Paths,
    best_known: PathLike | None,
    budget: PlanningBudget,
    workers: Workers,
    report: Callable[[float, int], None],
    seed: int = 0,
) -> Evaluation:
    """Makes a plan for each problem. The mean return is minus the mean cost of the solutions."""
    sources = problem_sources(as_program(model.domain), problems)
    best = best_known and best_known_lengths(best_known, [source.name for source in sources])
    payload, plans, steps = WorkerPayload(model), [], 0
    runs = 1 if as_program(model.domain).is_deterministic else RUNS
    for own in workers.map(solve, ((payload, source, budget, seed, runs) for source in sources)):
        plans += own
        steps += sum(len(found.actions) for found in own)
        report(len(plans) / runs / len(sources), steps)
    returns = [-float(found.cost) for found in plans if found.solved]
    measures: dict[str, float] = {"solved": len(returns)}
    searches = runs == 1 and not budget.policy_only
    if searches:
        measures["solved_by_policy"] = sum(found.solved_by_policy for found in plans)
    if isinstance(best, list):
        scores = [competition_score(p, best[n // runs]) for n, p in enumerate(plans)]
        measures["score"] = sum(scores) / runs
        if searches:
            measures["score_by_policy"] = sum(compress(scores, (p.solved_by_policy for p in plans)))
    error = statistics.stdev(returns) / math.sqrt(len(returns)) if len(returns) > 1 else None
    return Evaluation(
        *(statistics.fmean(returns) if returns else None, error, len(plans), steps, "planned"),
        success=len(returns) / len(plans),
        returns=returns,
        measures=measures,
        plans=plans,
    )
