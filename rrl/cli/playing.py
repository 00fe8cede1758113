"""`rrl play`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

import rrl
from rrl.cli import options as opt
from rrl.cli.options import app, option, pairs, print_json, switch
from rrl.core.errors import RrlError
from rrl.views.plans import plan_fields, verdict
from rrl.views.wording import EPISODE_OVER, EPISODE_TRUNCATED

NOT_SOLVED = 1


@app.command()
def play(
    model: opt.Model,
    settings: opt.Settings = None,
    state: opt.State = None,
    steps: Annotated[int | None, option("Stop each episode after this many steps.")] = None,
    episodes: Annotated[int, option("The number of episodes.")] = 1,
    record: Annotated[Path | None, option("Save the transitions, for train --log.", "FILE")] = None,
    gif: Annotated[Path | None, option("Write an animation; 200 steps by default.", "FILE")] = None,
    speed: Annotated[float, option("Steps a second, in an animation.")] = 8,
    human: Annotated[bool, switch("--human", "Play yourself, with the model's advice.")] = False,
    out: Annotated[Path | None, option("Save the plan for the problem in --state.", "FILE")] = None,
    lookahead: opt.Lookahead = None,
    seconds: opt.Seconds = None,
    policy_only: opt.PolicyOnly = False,
    domain: opt.ModelDomain = None,
    background: opt.Background = None,
    mln: opt.Mln = None,
    worlds: opt.Worlds = None,
    engine: opt.Engine = "kernel",
    seed: opt.Seed = 0,
    json: opt.Json = False,
) -> None:
    """Play episodes: animated in a terminal, or else printed a step at a time."""
    from rrl.api.arguments import with_network
    from rrl.core.decision_lists import is_list
    from rrl.domains.capabilities import PosesProblems

    if human and (json or gif or episodes != 1):
        raise RrlError("--human does not go with --json, --gif or --episodes")
    player = rrl.load(model, pairs("--set", settings), domain=domain, background=background or ())
    is_plain = not (human or gif or record or mln or episodes != 1)
    asks_for_plan = policy_only or (out, lookahead, seconds) != (None,) * 3
    is_planner = isinstance(player.domain, PosesProblems) or is_list(player.forest)
    if asks_for_plan or (is_plain and state and is_planner):
        if not (is_plain and state):
            raise RrlError(
                "--out, --lookahead, --seconds and --policy-only are for one problem, "
                "given by --state"
            )
        limits: dict[str, Any] = {"lookahead": lookahead, "seconds": seconds, "steps": steps}
        plan = rrl.plan(
            player, state, out, policy_only=policy_only, engine=engine, seed=seed, **limits
        )
        _print_plan(plan, json, is_saved=bool(out))
        return
    player = with_network(player, mln, worlds)
    if human:
        rrl.play_by_hand(player, state=state, steps=steps, record=record, seed=seed)
        return
    shared: dict[str, Any] = {"state": state, "episodes": episodes, "engine": engine, "seed": seed}
    listed = json or record
    if gif or (sys.stdout.isatty() and not listed):
        rrl.watch(player, gif, steps=steps, speed=speed, **shared)
        if gif:
            print(f"Wrote {gif}.", file=sys.stderr)
        if not listed:
            return
    played = rrl.play(player, steps=steps, record=record, **shared)
    if json:
        for step in played:
            print_json(step)
    elif record:
        print(f"Recorded {sum(1 for _ in played):,} steps in {record}.")
    elif not _print_steps(played, player.domain.reward_name) and steps != 0:
        print(EPISODE_OVER)


def _print_plan(plan: "rrl.Plan", json: bool, is_saved: bool) -> None:
    if json:
        for number, action in enumerate(plan.actions, start=1):
            reward = -1 if plan.costs is None else -plan.costs[number - 1]
            step = {"episode": 1, "step": number, "action": action, "reward": reward, "done": False}
            ending = {"done": plan.solved, **plan_fields(plan)} if number == len(plan.lines) else {}
            print_json(step | ending)
    elif not is_saved:
        print(*plan.lines, sep="\n")
    print(verdict(plan), file=sys.stdout if is_saved and not json else sys.stderr)
    if not plan.solved:
        raise typer.Exit(NOT_SOLVED)


def _print_steps(played: Iterable[dict[str, Any]], reward_name: str) -> bool:
    """Prints each step with the return so far, and returns whether there was any step."""
    total, step = 0, None
    for step in played:
        total = step["reward"] + total * (step["step"] > 1)
        print(f"{step['step']}. {step['action']}   {reward_name}: {total:.10g}")
        if "board" in step:
            print(*step["board"], "", sep="\n")
        if step["done"] or step.get("truncated"):
            print(EPISODE_OVER if step["done"] else EPISODE_TRUNCATED)
    return step is not None
