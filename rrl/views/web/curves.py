"""Learning curves, from training logs."""

import logging
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rrl.core.files import parse_json, read_text
from rrl.views.web.figures import figure_of, legend_labels, picture_of

DECADES_FOR_A_LOG_SCALE = 2
MAX_MARKERS = 40
COSTS = ("samples", "seconds")
PANEL_INCHES, LEGEND_LETTERS = 4.6, 50
"""A panel is narrow enough to be read on a phone, and its legend has lines of this many letters."""

log = logging.getLogger("rrl")


class CurvePoint(NamedTuple):
    """A score and its band from `low` to `high`, after some samples and seconds of training."""

    samples: float
    seconds: float
    score: float
    low: float
    high: float


Curves = Sequence[tuple[str, Sequence[CurvePoint]]]
Levels = Sequence[tuple[str, float]]
"""Named scores that need no training, and are drawn as level lines."""


def read_curve(path: Path) -> list[CurvePoint]:
    """The scores in a training log, if it exists. A bad line is skipped with a warning."""
    points, bad = [], []
    for number, line in enumerate(read_text(path).splitlines() if path.is_file() else [], start=1):
        try:
            entry = parse_json(line)
            if entry["event"] == "score":
                numbers = (entry["samples"], entry["seconds"], entry["score"], entry["stderr"] or 0)
                samples, seconds, score, error = map(float, numbers)
                points.append(CurvePoint(samples, seconds, score, score - error, score + error))
        except (ValueError, KeyError, TypeError):
            bad.append(number)
    if bad:
        log.warning("%s:%d is not an entry of a training log, so it is skipped", path, bad[0])
    return points


def is_logarithmic(scores: Sequence[float]) -> bool:
    return bool(0 < min(scores) < max(scores) / 10**DECADES_FOR_A_LOG_SCALE)


def curves_figure(curves: Curves, score_name: str, format: str, levels: Levels = ()) -> bytes:
    """Each named curve and its band, against samples and against seconds, as an SVG or a PDF."""
    return _drawn(curves, score_name, levels, COSTS, format)


def curve_panels(curves: Curves, score_name: str, levels: Levels = ()) -> dict[str, bytes]:
    """The same two charts as separate SVGs, which a narrow page can put one above the other."""
    return {cost: _drawn(curves, score_name, levels, [cost], "svg") for cost in COSTS}


def _drawn(
    curves: Curves, score_name: str, levels: Levels, costs: Sequence[str], format: str
) -> bytes:
    from matplotlib.ticker import EngFormatter

    scores = [point.score for _, points in curves for point in points]
    scores += [score for _, score in levels]
    logarithmic, names = is_logarithmic(scores), [name for name, _ in [*curves, *levels]]
    columns = max(1, LEGEND_LETTERS * len(costs) // (8 + max(map(len, names))))
    with figure_of(PANEL_INCHES * len(costs), 3.1 + 0.22 * -(-len(names) // columns)) as figure:
        panels = figure.subplots(1, len(costs), sharey=True, squeeze=False)[0]
        for axes, cost in zip(panels, costs, strict=True):
            for _, points in curves:
                samples, seconds, score, low, high = np.array(points).T
                x = samples if cost == "samples" else seconds
                axes.plot(x, score, marker="." if len(x) <= MAX_MARKERS else "")
                axes.fill_between(x, low, high, alpha=0.2)
            for number, (_, level) in enumerate(levels, len(curves)):
                axes.axhline(level, color=f"C{number}", linestyle="--")
            axes.set(xlabel=cost, yscale="log" if logarithmic else "linear")
            axes.xaxis.set_major_formatter(EngFormatter(sep="") if cost == "samples" else "{x:,g}")
            axes.locator_params("x", nbins=5)
        if logarithmic:
            panels[0].set_ylim(bottom=min(scores) / 2)
            # Under 1 it would write 0.1 as 100m, which reads as millions.
            large = EngFormatter(sep="")
            panels[0].yaxis.set_major_formatter(lambda y, _: large(y) if y >= 1 else f"{y:g}")
        panels[0].set_ylabel(f"{score_name} an episode")
        labels = legend_labels(textwrap.fill(name, LEGEND_LETTERS - 8) for name in names)
        figure.legend(
            panels[0].lines, labels, frameon=False, loc="outside upper center", ncols=columns
        )
        return picture_of(figure, format)
