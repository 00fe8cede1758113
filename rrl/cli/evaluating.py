"""`rrl eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import rrl
from rrl.cli import options as opt
from rrl.cli.options import app, pairs, print_json
from rrl.views.plans import plan_fields, plans_table
from rrl.views.progress import progress_meter
from rrl.views.scores import score_text, world_text

if TYPE_CHECKING:
    from rrl import Evaluation, Model

Mln = Annotated[
    Path | None,
    typer.Option(metavar="F.mln", help="Act on this network's predictions of the next state."),
]
Worlds = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="The most predicted worlds to value for a move.  [default: 256]"
    ),
]


@app.command("eval")
def evaluate(
    model: opt.Model,
    settings: opt.Settings = None,
    state: opt.State = None,
    episodes: Annotated[
        int | None, typer.Option(help="How many to play to their end.  [default: 100]")
    ] = None,
    cap: Annotated[
        float | None, typer.Option(metavar="REWARD", help="Stop each episode that earns so much.")
    ] = None,
    budget: Annotated[
        float | None,
        typer.Option(metavar="REWARD", help="Play for so much in all, and count the losses."),
    ] = None,
    add: Annotated[
        list[Path] | None, typer.Option(metavar="F.json", help="Add an earlier --budget's count.")
    ] = None,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Estimate games that are too long to play.")
    ] = False,
    replicas: Annotated[
        int | None, typer.Option(metavar="N", help="Independent estimates to pool.  [default: 20]")
    ] = None,
    problems: opt.Problems = None,
    best_known: Annotated[
        Path | None, typer.Option(metavar="F.json", help="Plans' lengths, to score against.")
    ] = None,
    lookahead: opt.Lookahead = None,
    seconds: opt.Seconds = None,
    domain: opt.OwnDomain = None,
    background: opt.Background = None,
    mln: Mln = None,
    worlds: Worlds = None,
    engine: opt.Engine = "kernel",
    jobs: opt.Jobs = 1,
    cluster: opt.Cluster = None,
    seed: opt.Seed = 0,
    json: opt.Json = False,
) -> None:
    """Measure a model's mean score, on episodes that training never saw."""
    player = rrl.load(model, pairs("--set", settings), domain=domain, background=background or ())
    result = eval_with_progress(
        player,
        state=state,
        episodes=episodes,
        cap=cap,
        budget=budget,
        add=add or (),
        estimate=estimate,
        replicas=replicas,
        problems=problems or (),
        best_known=best_known,
        lookahead=lookahead,
        seconds=seconds,
        mln=mln,
        worlds=worlds,
        engine=engine,
        jobs=jobs,
        cluster=cluster,
        seed=seed,
    )
    if json:
        fields = {name: value for name, value in vars(result).items() if name != "measures"}
        print_json(result.measures | fields | {"plans": [*map(plan_fields, result.plans)]})
    elif result.plans:
        print(f"Played {world_text(result)}.", plans_table(result.plans, result.measures), sep="\n")
    else:
        print(score_text(result, player.domain.reward_name), world_text(result), sep="\n")


def eval_with_progress(player: "Model", **arguments: Any) -> "Evaluation":
    with progress_meter() as meter:
        return rrl.eval(
            player, **arguments, callback=lambda share, steps: meter(share, f"{steps:,} steps")
        )
