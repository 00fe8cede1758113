"""A comparison of learners, as text, CSV, JSON and a page."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from rrl.analysis.standings import Estimate, Standing, standing
from rrl.analysis.trials import Budget, Measure, Run
from rrl.core.errors import unknown
from rrl.core.settings import Values
from rrl.evaluation.evaluation import CONFIDENCE
from rrl.views import latex
from rrl.views.web.curves import (
    CurvePoint,
    Curves,
    Levels,
    curve_panels,
    curves_figure,
    is_logarithmic,
)
from rrl.views.web.figures import FORMATS
from rrl.views.wording import amount, count_of

CSV_HEADER = "learner,seed,stage,samples,seconds,score,played_out,note"
COSTS = {"samples": attrgetter("samples"), "seconds": attrgetter("seconds")}
BARS, BAR_COLUMNS = "▁▂▃▄▅▆▇█", 28
ENOUGH_SEEDS = 5
ESTIMATED = "~ An estimate, as the episodes were too long to play out."
SEEN_PROBLEMS = "They start from the problems of training; --test-problems scores on others."
NO_SCORE = "? Too few episodes ended to give a score."


@dataclass(frozen=True, repr=False)
class Comparison:
    """The result of `compare`. Printing it gives the table that `rrl compare` prints.

    Attributes
    ----------
    domain, settings, test_settings, reward_name
        The domain's name, the settings for training and for the second test, and its reward's name.
        The names of any problems are among the settings, as `problems`.
    budget, games, learners
        Each run's training budget, the test episodes for each model, and the learners as named.
    runs
        Each run that ended, with its `learner`, `seed`, `curve`, `final` score and any `failure`.
    interrupted
        Whether Ctrl-C stopped the comparison before its last run.
    baselines
        The names of the players that were tested without training.
    """

    domain: str
    settings: Values
    test_settings: Values
    reward_name: str
    budget: Budget
    games: int
    learners: Sequence[str]
    runs: Sequence[Run]
    interrupted: bool = False
    baselines: Sequence[str] = ()

    @cached_property
    def standings(self) -> list[Standing]:
        """Each learner's `final` score and learning `curve`, as means over its seeds.

        Baselines come first. Each later row has its `difference` from the first row.
        """
        names = [*self.baselines, *self.learners]
        return [standing(name, self.runs, names[0]) for name in names]

    @property
    def failures(self) -> list[Run]:
        """The runs that raised an error, each with the message as its `failure`."""
        return [run for run in self.runs if run.failure]

    @property
    def title(self) -> str:
        return f"{self.domain} {_pairs(self.settings)}".strip() + f", {self.budget} a run"

    def rows(self) -> list[list[str]]:
        first, *others = self.standings
        gap = [f"over {first.learner}"] if others else []
        carried = [f"with {_pairs(self.test_settings)}"] if self.test_settings else []
        rows = [["learner", "seeds", self.reward_name, *gap, *carried, "samples", "seconds"]]
        for row in self.standings:
            spent = None if row.learner in self.baselines else row.final
            costs = [f"{spent.samples:,.0f}", f"{spent.seconds:,.1f}"] if spent else ["-", "-"]
            scores = [_interval(row.final), *[_interval(row.difference, "+")] * len(gap)]
            scores += [_interval(row.carried)] * len(carried)
            rows.append([row.learner, str(row.seeds), *scores, *costs])
        return rows

    def notes(self) -> list[str]:
        seeds = max(row.seeds for row in self.standings)
        interval = f", with a {CONFIDENCE:.0%} t interval over the seeds" * (seeds > 1)
        games = count_of(self.games, "fresh episode")
        notes = [f"A score is the mean of {games} a seed{interval}."]
        notes += [SEEN_PROBLEMS] * ("problems" in self.settings)
        ends = [end for row in self.standings for end in (row.final, row.carried) if end]
        notes += [ESTIMATED] * any(not e.played_out and math.isfinite(e.score) for e in ends)
        notes += [NO_SCORE] * any(math.isnan(end.score) for end in ends)
        if seeds < ENOUGH_SEEDS:
            notes.append(
                f"Too few seeds: with {seeds}, a rare failure is likely to be missed. "
                f"Use {ENOUGH_SEEDS} or more."
            )
        notes += [
            f"Too few seeds to tell {row.learner} from {self.standings[0].learner}: a difference "
            f"of that size would take about {row.seeds_needed:,}."
            for row in self.standings
            if row.seeds_needed
        ]
        notes += [f"{run.learner}, seed {run.seed}, failed: {run.failure}" for run in self.failures]
        return notes + ["It was interrupted; these are the runs that had ended."] * self.interrupted

    def latex(self) -> str:
        """The table as LaTeX, with the title and the notes as comments."""
        rows, remarks = self.rows(), [r"\usepackage{booktabs}", self.title, *self.notes()]
        return latex.comments(remarks) + latex.table(rows, "l" + "r" * (len(rows[0]) - 1))

    def text(self) -> str:
        rows = self.rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in rows
        ]
        parts = [[self.title], table, [*self._bars(widths[0])], self.notes()]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _bars(self, indent: int) -> Iterator[str]:
        """Each learning curve as a line of bars, against samples and against seconds."""
        curves = {row.learner: row.curve for row in self.standings if len(row.curve) > 1}
        points = [point for curve in curves.values() for point in curve]
        if not points:
            return
        scores = [point.score for point in points]
        scale = np.log if is_logarithmic(scores) else np.asarray
        edges = np.linspace(scale(min(scores)), scale(max(scores)), len(BARS) + 1)[1:-1]
        headings, lines = [], dict.fromkeys(curves, "")
        for axis, spent_by in COSTS.items():
            grid = np.linspace(0, max(map(spent_by, points)), BAR_COLUMNS) * (1 + 1e-9)
            first, last = (f"{x:,.0f}" if axis == "samples" else f"{x:,.2f}" for x in grid[[0, -1]])
            headings.append(f"{first} {f' {axis} ':·^{BAR_COLUMNS - len(first + last) - 2}} {last}")
            for learner, curve in curves.items():
                places = [*map(spent_by, curve)]
                heights = np.interp(grid, places, scale([point.score for point in curve]))
                start, end = grid.searchsorted([places[0], places[-1]])
                bars = "".join(BARS[height] for height in edges.searchsorted(heights, "right"))
                lines[learner] += "  " + (" " * start + bars[start : end + 1]).ljust(BAR_COLUMNS)
        yield " " * (indent + 2) + "  ".join(headings)
        yield from (f"{learner:{indent}}{line}".rstrip() for learner, line in lines.items())
        low, high = amount(min(scores)), amount(max(scores))
        yield f"Scores during training, from {BARS[0]} {low} to {BARS[-1]} {high}."

    def csv(self) -> str:
        """The text of a CSV file, with a row for each measurement of each run."""
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerow(CSV_HEADER.split(","))
        for run in self.runs:
            checks = [("check", measure) for measure in run.curve]
            for stage, measure in [*checks, ("final", run.final), ("test", run.carried)]:
                if measure and (stage != "check" or math.isfinite(measure.score)):
                    numbers = measure._replace(seconds=round(measure.seconds, 3))
                    note = run.size if stage == "final" else ""
                    writer.writerow([run.learner, run.seed, stage, *numbers, note])
            if run.failure:
                writer.writerow([run.learner, run.seed, "failed", *[""] * 4, run.failure])
        return text.getvalue()

    def as_json(self) -> dict[str, Any]:
        return {
            "domain": self.domain,
            "settings": self.settings,
            "test_settings": self.test_settings,
            "games": self.games,
            "baselines": self.baselines,
            "interrupted": self.interrupted,
            "budget": self.budget._asdict(),
            "learners": _plain(self.standings),
            "runs": _plain([*map(asdict, self.runs)]),
        }

    def chart(self, format: str = "svg") -> bytes:
        """The learning curves as an "svg" or a "pdf" picture, or no bytes if there is none."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        curves, levels = self._lines()
        return curves_figure(curves, self.reward_name, format, levels) if curves else b""

    def _lines(self) -> tuple[Curves, Levels]:
        finals = [(row.learner, row.final) for row in self.standings[: len(self.baselines)]]
        levels = [(name, end.score) for name, end in finals if end and math.isfinite(end.score)]
        curves = [(row.learner, [*map(_point, row.curve)]) for row in self.standings if row.curve]
        return curves, levels

    def html(self) -> str:
        """The text of a self-contained HTML page, with the table and the learning curves."""
        return self._rendered("comparison.html")

    def _repr_html_(self) -> str:
        return self._rendered("standings.html")

    def _rendered(self, template: str) -> str:
        from rrl.views.web.pages import render

        curves, levels = self._lines()
        panels = curve_panels(curves, self.reward_name, levels) if curves else {}
        return render(template, comparison=self, panels=panels, score_text=_score_text)

    def __repr__(self) -> str:
        return self.text()


def _pairs(settings: Values) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())


def _score_text(found: Estimate | Measure | None, plus: str = "") -> str:
    if not found or math.isnan(found.score):
        return "?" if found else "-"
    return "~" * (not found.played_out) + plus * (found.score > 0) + amount(found.score)


def _interval(found: Estimate | None, plus: str = "") -> str:
    if not found or found.low is None or found.high is None or math.isnan(found.score):
        return _score_text(found, plus)
    return f"{_score_text(found, plus)} [{amount(found.low)}, {amount(found.high)}]"


def _point(point: Estimate) -> CurvePoint:
    low, high = (point.score if end is None else end for end in (point.low, point.high))
    return CurvePoint(point.samples, point.seconds, point.score, low, high)


def _plain(value: Any) -> Any:
    """The value with each named tuple in it made a dict, which JSON would otherwise make a list."""
    if isinstance(value, Standing | Estimate | Measure):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(field) for name, field in value.items()}
    return [*map(_plain, value)] if isinstance(value, list) else value
