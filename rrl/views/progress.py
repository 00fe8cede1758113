"""Progress on stderr: a live bar in a terminal, and a line now and then anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rrl.views.wording import amount, rounded

if TYPE_CHECKING:
    from rrl.learning.selection import Score
    from rrl.learning.training import Progress

SECONDS_PER_LINE = 5.0
ShowProgress = Callable[[float, str], None]


@contextmanager
def progress_bar() -> Iterator[ShowProgress]:
    """Yields a function that shows progress, given the fraction that is done and a remark."""
    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(12),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        refresh_per_second=4,
        transient=True,
    )
    with bar:
        task = bar.add_task("", total=1)
        yield lambda fraction, remark: bar.update(task, completed=fraction, description=remark)


def _progress_lines() -> ShowProgress:
    last = time.monotonic()

    def report(fraction: float, remark: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_PER_LINE:
            last = time.monotonic()
            print(f"{fraction:4.0%}  {remark}", file=sys.stderr, flush=True)

    return report


def training_remark(progress: "Progress") -> str:
    remark = f"{progress.samples:,} samples" + f", {progress.splits} splits" * bool(progress.splits)
    if not (score := progress.score):
        return remark
    if score.is_estimated:
        return f"{remark}, estimated score roughly {rounded(score.mean, 2)}"
    qualifier = "about" if score.episodes else "before any ending"
    return f"{remark}, score {qualifier} {amount(score.mean)}"


def final_remark(progress: "Progress") -> str:
    remark = f"{progress.samples:,} samples"
    if not (score := progress.score):
        return f"{remark}; its episodes are long, so `rrl eval` must measure its score"
    if score.is_estimated:
        return f"{remark}, estimated score roughly {rounded(score.mean, 2)}"
    return f"{remark}, score {_measured(score)}"


def comparison_lines(progress: "Progress") -> list[str]:
    """Random play's score at the training size, and both scores at a larger one."""
    lines = []
    for settings, model, random in progress.comparisons:
        changes = ", ".join(f"{name}={value}" for name, value in settings.items())
        opening = f"With {changes} it scores {_measured(model)}, and random play"
        lines.append(f"{opening if settings else 'Random play scores'} {_measured(random)}.")
    return lines


def _measured(score: "Score") -> str:
    error = f" ± {amount(score.stderr)}" * (score.episodes > 1)
    return f"{amount(score.mean)}{error} (n = {score.episodes})"
