"""Ridge regression, and forward selection of further features for it.

A feature is called a column, as in a design matrix, but each is stored as a row of its array.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from rrl.core.rules import UNITS, Forest, Rule
from rrl.core.state import Stateful
from rrl.logic.engine.coverage import Columns
from rrl.logic.world import Floats
from rrl.regressors.criteria import error_reduction
from rrl.regressors.lessons import Lesson, RankedActions

AVERAGING, SETTLING = 10, 50
"""Averaged weights are a running mean over about the last 1 / AVERAGING of the steps. Steps have
their least size after at most SETTLING."""
CANCELLED = 0.3
"""Two terms cancel if their sum's squared length is under this share of the shorter one's."""
ROUNDING = 1e-6
"""Sums in single precision are off by about this share, which must not make a matrix indefinite."""
Item = TypeVar("Item")


def linalg() -> Any:
    """Imports scipy.linalg, which is slow to load and which playing a model does not need.

    A learner that fits calls this in `__post_init__`: the agent limits the threads only of the BLAS
    libraries that are loaded by then.
    """
    import scipy.linalg

    return scipy.linalg


class Weighting(Protocol):
    """A linear map L over examples, which defines a fit's loss as |L(errors)|².

    Multiplying each example by √w gives weighted least squares. Subtracting each state's mean fits
    advantages. Each method takes a matrix whose rows have an entry for each example.
    """

    def __call__(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Multiplies each row of errors by L, the map of the loss |L(errors)|². Shapes are kept."""

    def transposed(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Multiplies each row by the transpose of the loss's map L, as its gradient needs."""

    def squared_lengths(self, rows: Columns) -> Floats:
        """|L(row)|² for each row. Screening calls this on many rows, so it should be quick."""


class Centring:
    """The `Weighting` that a lesson asks for.

    For `RankedActions` it subtracts a share of each state's mean from that state's actions. For any
    other lesson it changes nothing.
    """

    def __init__(self, lesson: Lesson) -> None:
        self.actions_per_state, self._share = 1, 0.0
        if isinstance(lesson, RankedActions):
            self.actions_per_state, self._share = lesson.actions_per_state, lesson.centring

    def _grouped(self, rows: Columns) -> Columns:
        return rows.reshape(len(rows), self.actions_per_state, -1)

    def __call__(self, rows: NDArray[Any]) -> NDArray[Any]:
        grouped = self._grouped(rows)
        sums = grouped.sum(axis=1, keepdims=True)
        centred: NDArray[Any] = grouped - np.float32(self._share / self.actions_per_state) * sums
        return centred.reshape(rows.shape)

    transposed = __call__  # The map is symmetric.

    def squared_lengths(self, rows: Columns) -> Floats:
        sums = self._grouped(rows).sum(axis=1)
        lost = (1 - (1 - self._share) ** 2) / self.actions_per_state
        lengths: Floats = np.vecdot(rows, rows) - lost * np.vecdot(sums, sums).astype(float)
        return lengths


class RidgeFit:
    """Solves for the `change` of weights that minimises |errors left|² + ridge |change|²."""

    def __init__(self, columns: Columns, errors: Floats, ridge: float) -> None:
        self._columns, self._errors, self.ridge = columns, errors, ridge
        self._solve(self._ridged_gram(columns), columns @ errors.astype(np.float32))
        self.residual: Columns = (errors - self.change.astype(np.float32) @ columns).astype(
            np.float32
        )
        self.variance = max(float(np.mean(self.residual.astype(float) ** 2)), 1e-12)

    def _ridged_gram(self, columns: Columns) -> Floats:
        gram: Floats = (columns @ columns.T).astype(float)
        gram[np.diag_indices(len(columns))] *= 1 + ROUNDING
        return gram + self.ridge * np.eye(len(columns))

    def _solve(self, gram: Floats, gradient: NDArray[Any]) -> None:
        self._gram, self._gradient = gram, gradient
        self._factor = linalg().cholesky(gram, lower=True, check_finite=False)
        self.change: Floats = linalg().cho_solve((self._factor, True), gradient)

    def orthogonalise(self, candidates: Columns) -> tuple[Floats, Floats, Floats]:
        """Projects the fit's own columns out of some candidate columns.

        Returns each candidate's gradient (its dot product with the residual), its curvature (its
        squared length after the projection, plus the ridge), and its coordinates along the columns.
        """
        along = linalg().solve_triangular(
            self._factor,
            (self._columns @ candidates.T).astype(float),
            lower=True,
            check_finite=False,
        )
        lengths = np.vecdot(candidates, candidates) - (along**2).sum(axis=0)
        return (
            (candidates @ self.residual).astype(float),
            np.maximum(lengths, 0) + self.ridge,
            along,
        )

    def add(self, columns: Columns) -> None:
        """Solves for `change` again, with more columns after its own. No more can follow."""
        if not len(columns):
            return
        across = (self._columns @ columns.T).astype(float)
        self._solve(
            np.block([[self._gram, across], [across.T, self._ridged_gram(columns)]]),
            np.concatenate([self._gradient, columns @ self._errors.astype(np.float32)]),
        )

    def cancelling(self, weights: Floats) -> NDArray[np.bool_]:
        """For each two weighted columns, whether their sum is much shorter than either."""
        products = np.outer(weights, weights) * (self._gram - self.ridge * np.eye(len(weights)))
        squares = products.diagonal()
        together = np.add.outer(squares, squares) + 2 * products
        cancels: NDArray[np.bool_] = together < CANCELLED * np.minimum.outer(squares, squares)
        return cancels

    def inverse(self) -> Floats:
        """The inverse of the columns' Gram matrix, with the ridge on its diagonal."""
        lower, _ = linalg().lapack.dpotri(self._factor, lower=True)
        inverse: Floats = lower + np.tril(lower, -1).T
        return inverse


def screened(
    candidates: Sequence[Item],
    measure: Callable[[Sequence[Item]], Columns],
    fit: RidgeFit,
    weighting: Weighting,
    ridge: float,
    chunk: int,
) -> list[Item]:
    """The candidates, best first, by how much each would lower the error if no weight but its own
    could change. `measure` gives the columns of `chunk` of them at a time, which fit in the cache.
    """
    residual, gains = weighting.transposed(fit.residual[None])[0], np.empty(len(candidates))
    for start in range(0, len(candidates), chunk):
        columns = measure(candidates[start : start + chunk])
        curvature = weighting.squared_lengths(columns) + ridge
        gains[start : start + chunk] = error_reduction(columns @ residual, curvature)
    return [candidates[index] for index in np.argsort(-gains, kind="stable")]


class BackwardElimination:
    """Drops a fit's columns one at a time, and moves the other weights to make up for each.

    `weights` has a row for each set of weights to keep up. The first is the one that is tested.
    """

    def __init__(self, fit: RidgeFit, weights: Floats) -> None:
        self._fit, self._inverse, self.weights = fit, fit.inverse(), weights.copy()

    def z_statistics(self) -> Floats:
        """Each weight over its standard error. Dropping it adds z² variances to the loss."""
        # What is left of a column's squared length after the others are projected out of it.
        lengths = 1 / np.maximum(self._inverse.diagonal(), 1e-30) - self._fit.ridge
        z: Floats = self.weights[0] * np.sqrt(np.maximum(lengths, 0) / self._fit.variance)
        return z

    def drop(self, index: int) -> None:
        direction = self._inverse[index] / self._inverse[index, index]
        self.weights -= np.outer(self.weights[:, index], direction)
        self._inverse -= np.outer(self._inverse[index], direction)


class RunningWeights(Stateful):
    """Rules' `present` weights, which follow each batch, and their less noisy `average`."""

    remembered = ("present", "average", "_steps")

    def __init__(self, weights: Floats) -> None:
        self.present, self.average, self._steps = weights, weights, 0

    def move(self, change: Floats, least_step: float) -> None:
        """Makes a share of the change, which falls from 1 to `least_step` as the weights settle.

        Weights past the last are those of new rules, and start at 0.
        """
        self._steps += 1
        step, new = (
            max(least_step, 1 - (self._steps / SETTLING) ** 2),
            len(change) - len(self.present),
        )
        self.present, average = np.pad(self.present, (0, new)), np.pad(self.average, (0, new))
        self.present += step * change
        self.average = average + min(1, AVERAGING / self._steps) * (self.present - average)

    def copy(self, index: int, place: int) -> None:
        """Inserts a new rule's weights before `place`, equal to those at `index`."""
        self.present = np.insert(self.present, place, self.present[index])
        self.average = np.insert(self.average, place, self.average[index])

    def given_to(self, rules: Sequence[Rule], averaged: bool = False) -> Forest:
        """The rules as a model, numbered, and with these weights."""
        weights = (self.average if averaged else self.present).tolist()
        return tuple(
            rule._replace(id=number, weight=round(weight * UNITS))
            for number, (rule, weight) in enumerate(zip(rules, weights, strict=True), 1)
        )


class ForwardSelection:
    """Chooses columns one at a time, by orthogonal least squares.

    A candidate's evidence is its gradient and its curvature, each divided by the residual variance,
    so that gradient² / curvature is an F statistic. Evidence adds up over batches: `earlier` has a
    row of gradients and a row of curvatures from past ones.
    """

    def __init__(self, fit: RidgeFit, candidates: Columns, earlier: Floats) -> None:
        self._candidates = candidates
        products, self._lengths, self._along = fit.orthogonalise(candidates)
        self._gradient, self._curvature = (
            np.array([products, self._lengths]) / fit.variance + earlier
        )
        self._directions: list[Floats] = []
        self.chosen: list[int] = []

    def f_statistics(self) -> Floats:
        """Each candidate's F statistic, given the columns chosen so far; 0 for a chosen one."""
        f = error_reduction(self._gradient, self._curvature)
        f[self.chosen] = 0
        return f

    def evidence(self, index: int) -> tuple[float, float]:
        """A candidate's gradient and curvature, to carry to the next batch."""
        return float(self._gradient[index]), float(self._curvature[index])

    def choose(self, index: int) -> None:
        """Accepts a candidate, and orthogonalises the others against it (Gram-Schmidt)."""
        overlap = self._candidates @ self._candidates[index] - self._along[:, index] @ self._along
        overlap -= sum(direction * direction[index] for direction in self._directions)
        self._directions.append(overlap / np.sqrt(self._lengths[index]))
        cosine = np.clip(self._directions[-1] / np.sqrt(self._lengths), -0.999, 0.999)
        self._gradient -= (
            cosine * np.sqrt(self._curvature / self._curvature[index]) * self._gradient[index]
        )
        self._curvature *= 1 - cosine**2
        self._lengths *= 1 - cosine**2
        self.chosen.append(index)
