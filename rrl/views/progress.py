"""Progress on stderr: a live bar in a terminal, and a line now and then anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rrl.learning.training import Progress

SECONDS_A_LINE = 5.0
Meter = Callable[[float, str], None]


@contextmanager
def progress_meter() -> Iterator[Meter]:
    """Gives a function of the fraction done and a remark."""
    if not sys.stderr.isatty():
        yield _line_meter()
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


def _line_meter() -> Meter:
    last = time.monotonic()

    def report(fraction: float, remark: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_A_LINE:
            last = time.monotonic()
            print(f"{fraction:4.0%}  {remark}", file=sys.stderr, flush=True)

    return report


def amount(number: float) -> str:
    """
    >>> amount(16234.6), amount(74.218), amount(0.94), amount(-4e-9)
    ('16,235', '74.2', '0.940', '-4e-09')
    """
    size = abs(number)
    if 0 < size < 0.001:
        return f"{number:.3g}"
    return f"{number:,.0f}" if size >= 1000 else f"{number:.1f}" if size >= 10 else f"{number:.3f}"


def _estimate(mean: float) -> str:
    return f"estimated score roughly {amount(float(f'{mean:.2g}'))}"


def training_remark(progress: "Progress") -> str:
    remark = f"{progress.samples:,} samples, {progress.splits} splits"
    if not (score := progress.score):
        return remark
    if score.is_estimated:
        return f"{remark}, {_estimate(score.mean)}"
    return (
        f"{remark}, score {'about' if score.episodes else 'before any ending'} {amount(score.mean)}"
    )


def final_remark(progress: "Progress") -> str:
    remark = f"{progress.samples:,} samples"
    if not (score := progress.score):
        return f"{remark}; its episodes are long, so `rrl eval` must measure its score"
    if score.is_estimated:
        return f"{remark}, {_estimate(score.mean)}"
    error = f" ± {amount(score.stderr)}" * (score.episodes > 1)
    return f"{remark}, score {amount(score.mean)}{error} (n = {score.episodes})"
