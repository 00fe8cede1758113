"""`rrl compare`."""

from pathlib import Path
from typing import Annotated

import typer

import rrl
from rrl.cli import INTERRUPTED
from rrl.cli import options as opt
from rrl.cli.options import api_arguments, app, option, print_json
from rrl.core.errors import RrlError, unknown
from rrl.views.progress import progress_bar

A_RUN_FAILED = 1
FORMATS = ("text", "latex")


@app.command()
def compare(
    domain: opt.Domain,
    learners: Annotated[
        list[str],
        option("Repeat for each learner, as in tg:gamma=0.9.", "NAME[:OPT=VALUE,...]", "--learner"),
    ],
    baselines: Annotated[
        list[str] | None,
        option("Also test this: random, a built-in player or a model.", "MODEL", "--baseline"),
    ] = None,
    seeds: Annotated[int, option("The number of training runs of each learner.")] = 5,
    episodes: Annotated[int | None, option("Each run's budget, in episodes.")] = None,
    samples: Annotated[int | None, option("Each run's budget, in simulator steps.")] = None,
    minutes: Annotated[
        float | None, option("Each run's budget, in CPU time.  [default: 10 seconds]")
    ] = None,
    settings: opt.Settings = None,
    test_settings: Annotated[
        list[str] | None, option("Also test with this setting changed.", "NAME=VALUE", "--test")
    ] = None,
    problems: opt.Problems = None,
    test_problems: Annotated[
        list[Path] | None,
        option("Also test on this problem or folder; repeat it for more.", "PATH"),
    ] = None,
    options: Annotated[
        list[str] | None, option("Set an option of every learner.", "NAME=VALUE", "--opt")
    ] = None,
    background: opt.Background = None,
    games: Annotated[int, option("The number of episodes that each model is tested on.")] = 100,
    points: Annotated[int, option("The number of points on each learning curve.")] = 7,
    out: Annotated[Path | None, option("Write the table and curves as a page.", "F.html")] = None,
    csv: Annotated[Path | None, option("Write every measurement to this file.", "F.csv")] = None,
    chart: Annotated[Path | None, option("Draw the learning curves.", "F.pdf|F.svg")] = None,
    format: Annotated[str, option("How to print the table.", "text|latex")] = "text",
    models: Annotated[Path | None, option("Save the models in this folder.", "FOLDER")] = None,
    jobs: opt.Jobs = 1,
    cluster: opt.Cluster = None,
    seed: opt.Seed = 0,
    json: opt.Json = False,
) -> None:
    """Train several learners on equal budgets, and compare their scores and learning curves."""
    arguments = api_arguments(locals(), "format")
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    if json and format != "text":
        raise RrlError("--json and --format are two ways to print the result; choose one")
    with progress_bar() as show_progress:
        found = rrl.compare(**arguments, callback=show_progress)
    if json:
        print_json(found.as_json())
    else:
        print(found.latex() if format == "latex" else found)
    if found.interrupted or found.failures:
        raise typer.Exit(INTERRUPTED if found.interrupted else A_RUN_FAILED)
