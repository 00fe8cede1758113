"""`rrl compare`."""

from pathlib import Path
from typing import Annotated

import typer

import rrl
from rrl.cli import INTERRUPTED
from rrl.cli import options as opt
from rrl.cli.options import app, pairs, print_json
from rrl.views.progress import progress_meter

A_RUN_FAILED = 1


@app.command()
def compare(
    domain: opt.Domain,
    learners: Annotated[
        list[str],
        typer.Option(
            "--learner", metavar="NAME[:OPT=VALUE,...]", help="Once for each, as in tg:gamma=0.9."
        ),
    ],
    seeds: Annotated[int, typer.Option(help="Runs of each learner.")] = 5,
    episodes: Annotated[int | None, typer.Option(help="Each run's budget, in episodes.")] = None,
    samples: Annotated[int | None, typer.Option(help="Or in moves of the simulator.")] = None,
    minutes: Annotated[
        float | None, typer.Option(help="Or in CPU time; 10 seconds if no budget is given.")
    ] = None,
    settings: opt.Settings = None,
    test_settings: Annotated[
        list[str] | None,
        typer.Option("--test", metavar="NAME=VALUE", help="Also test in a world changed so."),
    ] = None,
    options: Annotated[
        list[str] | None, typer.Option("--opt", metavar="NAME=VALUE", help="Change every learner.")
    ] = None,
    background: opt.Background = None,
    games: Annotated[int, typer.Option(help="Episodes that each model is tested on.")] = 100,
    points: Annotated[int, typer.Option(help="Points on each curve.")] = 7,
    out: Annotated[Path | None, typer.Option(metavar="F.html", help="Write a page.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="F.csv", help="Write every measurement.")
    ] = None,
    models: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep the models.")] = None,
    jobs: opt.Jobs = 1,
    cluster: opt.Cluster = None,
    seed: opt.Seed = 0,
    json: opt.Json = False,
) -> None:
    """Train several learners on equal budgets, and set their scores and curves side by side."""
    with progress_meter() as meter:
        found = rrl.compare(
            domain,
            learners,
            seeds=seeds,
            episodes=episodes,
            samples=samples,
            minutes=minutes,
            settings=pairs("--set", settings),
            test_settings=pairs("--test", test_settings),
            options=pairs("--opt", options),
            background=background or (),
            games=games,
            points=points,
            out=out,
            csv=csv,
            models=models,
            jobs=jobs,
            cluster=cluster,
            seed=seed,
            callback=meter,
        )
    if json:
        print_json(found.as_json())
    else:
        print(found)
    if found.interrupted or found.failures:
        raise typer.Exit(INTERRUPTED if found.interrupted else A_RUN_FAILED)
