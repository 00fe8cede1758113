"""`rrl fit`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import rrl
from rrl.cli import options as opt
from rrl.cli.options import app, pairs, print_json
from rrl.cli.training import unused_name


@app.command()
def fit(
    examples: Annotated[Path, typer.Argument(metavar="NAME.kb", help="With NAME.s beside it.")],
    out: opt.Out = None,
    settings_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of NAME.s.")
    ] = None,
    predict: Annotated[
        str | None, typer.Option(metavar="GOAL", help="Such as 'logmutag(+mol, -number)'.")
    ] = None,
    holdout: Annotated[
        int | None, typer.Option(metavar="N", help="Test on every N-th example, from the first.")
    ] = None,
    folds: Annotated[int | None, typer.Option(metavar="N", help="Cross-validate.")] = None,
    options: opt.Options = None,
    background: opt.Background = None,
    seed: opt.Seed = 0,
    json: opt.Json = False,
) -> None:
    """Fit a classification or regression tree to examples in ACE's files."""
    with nullcontext(out) if out else unused_name(str(examples)) as out:
        result = rrl.fit(
            examples,
            out,
            settings_file=settings_file,
            predict=predict,
            holdout=holdout,
            folds=folds,
            options=pairs("--opt", options),
            background=background or (),
            seed=seed,
        )
    kind, main = list(result.scores.items())[-1]
    if json:
        counts = {"nodes": result.nodes, "fit_seconds": result.fit_seconds}
        print_json({"model": str(out), **main, "method": kind, **counts, **result.scores})
        return
    size = f"{len(result.model.forest)} rules with {result.nodes} tests"
    print(f"Saved {size} to {out}, fitted in {result.fit_seconds:.2f} s.")
    for kind, score in result.scores.items():
        name = "accuracy" if "accuracy" in score else "rmse"
        figure = (
            f"{name} {_figure(score[name])} ± {_figure(score['stderr'])} (n = {score['examples']})"
        )
        print(f"{kind.replace('_', ' ') + ':':<17}{figure}")


def _figure(number: float) -> str:
    return f"{number:.3g}" if 0 < number < 0.001 else f"{number:.3f}"
