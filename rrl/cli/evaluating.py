"""`rrl eval`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import rrl
from rrl.cli import options as opt
from rrl.cli.options import api_arguments, app, option, pairs, print_json, switch
from rrl.views.plans import plan_fields, plans_table
from rrl.views.progress import progress_bar
from rrl.views.scores import score_text, world_text
from rrl.views.wording import amount


@app.command("eval")
def evaluate(
    model: opt.Model,
    settings: opt.Settings = None,
    state: opt.State = None,
    episodes: Annotated[int | None, option("The number of episodes.  [default: 100]")] = None,
    cap: Annotated[float | None, option("Stop each episode at this return.", "REWARD")] = None,
    budget: Annotated[
        float | None, option("Play until this total reward, and count the losses.", "REWARD")
    ] = None,
    add: Annotated[
        list[Path] | None, option("Pool with the output of an earlier --budget --json.", "F.json")
    ] = None,
    estimate: Annotated[
        bool, switch("--estimate", "Estimate the return of episodes that are too long to play.")
    ] = False,
    replicas: Annotated[
        int | None, option("With --estimate, the independent runs to pool.  [default: 20]", "N")
    ] = None,
    problems: opt.Problems = None,
    best_known: Annotated[
        Path | None, option("The problems' best known plan lengths, to score against.", "F.json")
    ] = None,
    lookahead: opt.Lookahead = None,
    seconds: opt.Seconds = None,
    policy_only: opt.PolicyOnly = False,
    domain: opt.ModelDomain = None,
    background: opt.Background = None,
    mln: opt.Mln = None,
    worlds: opt.Worlds = None,
    engine: opt.Engine = "kernel",
    jobs: opt.Jobs = 1,
    cluster: opt.Cluster = None,
    seed: opt.Seed = 0,
    json: opt.Json = False,
) -> None:
    """Measure a model's mean return, on episodes that training never saw."""
    arguments = api_arguments(locals(), "model", "settings", "domain", "background")
    player = rrl.load(model, pairs("--set", settings), domain=domain, background=background or ())
    result = eval_with_progress(player, keep_returns=json, **arguments)
    if json:
        fields = {name: value for name, value in vars(result).items() if name != "measures"}
        print_json(result.measures | fields | {"plans": [*map(plan_fields, result.plans)]})
    elif result.plans:
        print(f"Played {world_text(result)}.", plans_table(result.plans, result.measures), sep="\n")
    else:
        if problems:
            print(*(f"{name}: {amount(mean)}" for name, mean in result.measures.items()), sep="\n")
            result = replace(result, measures={})
        print(score_text(result, player.domain.reward_name), world_text(result), sep="\n")


def eval_with_progress(player: "rrl.Model", **arguments: Any) -> "rrl.Evaluation":
    with progress_bar() as show_progress:
        return rrl.eval(
            player,
            **arguments,
            callback=lambda done, steps: show_progress(done, f"{steps:,} steps"),
        )
