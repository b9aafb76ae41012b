"""The weighted sum of the losses plus a penalty, over a design, a block of rows at a time."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from ..maths.multiclass import softmax_loss, softmax_residual
from ..maths.objective import loss, residual
from .blocks import CHUNK_CELLS, Rows, slices
from .design import Design
from .sampling import draw, spread_rows
from .scatter import Scatter, scatter_of
from .threads import each, total

SCORES_AT_ONCE = 400_000
OF_THE_ROWS = ("class_totals", "class_sums", "scatter", "moments", "total_weight", "runs")


class Point(NamedTuple):
    """The objective's value and gradient at theta, and the rows' scores if they were kept."""

    theta: Array
    value: float
    gradient: Array
    scores: Array | None = None


@dataclass(frozen=True)
class Objective:
    """sum(weights * loss) + sum(ridge * theta ** 2) / 2.

    y holds 0 .. classes - 1. The weights are above 0, or None for all ones.
    ridge has shape (n + 1, 1). A tame design has no extreme value.
    """

    design: Design
    y: Array
    classes: int
    weights: Array | None
    ridge: Array
    is_tame: bool = True

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of theta."""
        return self.design.width, 1 if self.classes == 2 else self.classes

    @property
    def size(self) -> int:
        """The number of entries in theta."""
        return self.shape[0] * self.shape[1]

    @property
    def has_rows_to_spare(self) -> bool:
        """Whether a tenth of the rows would give a fair fit."""
        return self.design.height // 10 >= max(1500, 10 * self.size)

    @cached_property
    def class_totals(self) -> Array:
        """The weight of each class."""
        if self.classes == 2 and self.weights is None:
            ones = np.count_nonzero(self.y)
            return np.array([len(self.y) - ones, ones], dtype=float)

        def of_block(run: slice) -> Array:
            weights = None if self.weights is None else self.weights[run]
            return np.bincount(self.y[run], weights, self.classes).astype(float)

        return total(of_block, slices(len(self.y), CHUNK_CELLS))

    @cached_property
    def class_sums(self) -> Array:
        """The weighted sum of each class's rows, shape (n + 1, classes)."""
        classes = np.arange(self.classes, dtype=self.y.dtype)[:, None]

        def of_block(run: slice) -> Array:
            members = (self.y[run] == classes).astype(float)
            if self.weights is not None:
                members *= self.weights[run]
            return self._block(run).pull(members.T)

        return total(of_block, self.runs)

    @cached_property
    def scatter(self) -> Scatter:
        """The same, roughly, with the Gram matrix."""
        return scatter_of(self.design, self.runs, self.y, self.weights, self.class_totals)

    @property
    def has_scatter(self) -> bool:
        """Whether that has been paid for already."""
        return "scatter" in vars(self)

    @cached_property
    def total_weight(self) -> float:
        """The number of rows, counted by weight."""
        return float(self.class_totals.sum())

    @cached_property
    def least_weight(self) -> float:
        """The weight of the lightest row."""
        return 1.0 if self.weights is None else float(self.weights.min())

    @cached_property
    def is_penalised(self) -> bool:
        """Whether any ridge is above 0."""
        return bool(self.ridge.any())

    @cached_property
    def runs(self) -> list[slice]:
        """The blocks of rows."""
        return self.design.runs(self.shape[1])

    def penalised(self, ridge: Array) -> "Objective":
        """The same losses under another penalty. What is known of the rows is kept."""
        other = replace(self, ridge=ridge)
        vars(other).update({name: vars(self)[name] for name in OF_THE_ROWS if name in vars(self)})
        return other

    @cached_property
    def moments(self) -> tuple[Array, Array]:
        """Each column's weighted mean and variance."""
        weights = np.broadcast_to(1.0, len(self.y)) if self.weights is None else self.weights
        return self.design.moments(lambda run: weights[run, None] / self.total_weight)

    def null_theta(self) -> Array:
        """The best theta that uses no feature."""
        theta, logs = np.zeros(self.shape), np.log(self.class_totals)
        theta[0] = logs[1] - logs[0] if self.classes == 2 else logs - logs.mean()
        return theta

    def null_value(self) -> float:
        """The value at `null_theta`."""
        return float(-self.class_totals @ np.log(self.class_totals / self.total_weight))

    def penalty(self, theta: Array) -> float:
        """The part of the value that is not loss."""
        return float(np.vdot(self.ridge * theta, theta)) / 2

    def at(self, theta: Array, keep_scores: bool = False) -> Point:
        """One pass over the rows."""
        losses = {}
        kept = np.empty((self.design.height, theta.shape[1]), order="F") if keep_scores else None

        def of_scores(scores: Array, run: slice) -> Array:
            if kept is not None:
                kept[run] = scores
            losses[run.start], residuals = self._loss_and_residuals(scores, run)
            return residuals

        gradient = self.design.sweep(self.runs, of_scores, theta)
        value = math.fsum(losses.values())
        if self.is_penalised:
            pull = self.ridge * theta
            value += float(np.vdot(pull, theta)) / 2
            gradient = np.add(pull, gradient, out=pull)
        return Point(theta, value, gradient, kept)

    def scores(self, theta: Array, then: Callable[[Array], Array] = np.asarray) -> Array:
        """Every row's scores, or a function of them."""
        parts = each(lambda run: then(self._block(run).scores(theta)), self.runs)
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def pull(self, of_rows: Array) -> Array:
        """Z.T @ of_rows."""
        return total(lambda run: self._block(run).pull(of_rows[run]), self.runs)

    def weighted(self, of_rows: Array) -> Array:
        """A number for each row, times the row's weight."""
        return of_rows if self.weights is None else of_rows * self.weights

    def slack(self, theta: Array) -> Array:
        """Each row's weight times the least probability that it gives to a wrong class."""

        def of_block(run: slice) -> Array:
            scores, y = self._block(run).scores(theta), self.y[run]
            if self.classes == 2:
                return np.abs(residual(scores[:, 0], y))
            return np.abs(softmax_residual(scores, y)).min(axis=1)

        return self.weighted(np.concatenate(each(of_block, self.runs)))

    def margins(self, theta: Array, then: Callable[[Array], Array] = np.asarray) -> Array:
        """Each row's lead over each class (0 for its own), or over the other of two."""

        def of_block(run: slice) -> Array:
            scores, y = self._block(run).scores(theta), self.y[run]
            if self.classes == 2:
                return then(scores * (2 * y[:, None] - 1))
            return then(scores[np.arange(len(y)), y][:, None] - scores)

        return np.concatenate(each(of_block, self.runs))

    def sample_rows(self, size: int) -> tuple[Array, Array]:
        """About `size` rows, and their chances: high for heavy rows, rare classes and values."""
        height, totals, leverages = self.design.height, self.class_totals, self.design.leverages
        is_balanced = totals.min() > 0.2 * totals.mean()
        if size >= height or (is_balanced and self.weights is None and leverages is None):
            return spread_rows(height, size), np.full(min(size, height), min(size / height, 1))
        if is_balanced and self.weights is not None and leverages is None:
            return draw(self.weights, size)
        importance = np.ones(height) if leverages is None else leverages + leverages.mean()
        if self.weights is not None:
            importance *= self.weights
        for run in () if is_balanced else slices(height, CHUNK_CELLS):
            importance[run] *= (totals**-0.5).take(self.y[run])
        return draw(importance, size)

    def take(
        self, rows: Rows, factors: Array | None = None, design: Design | None = None
    ) -> "Objective":
        """Some rows, their weights multiplied by the factors. Their design may be at hand."""
        weights = None if self.weights is None else self.weights[rows]
        if factors is not None:
            weights = factors if weights is None else weights * factors
        design = design or self.design.take(rows)
        return replace(self, design=design, y=self.y[rows], weights=weights)

    def view(self, rows: Rows) -> "Objective":
        """Many rows, read in place. The design's own samples and copies are left behind."""
        return self.take(rows, design=self.design.view(rows))

    def parts(self) -> Iterator[tuple[slice, "Objective"]]:
        """Long runs of the rows, each few enough for its scores to be held several times over."""
        runs = slices(self.design.height, SCORES_AT_ONCE // (self.shape[1] + 4))
        return ((run, self if len(runs) == 1 else self.view(run)) for run in runs)

    def _block(self, run: slice) -> Design:
        is_whole = len(self.runs) == 1 and type(self.design) is Design
        return self.design if is_whole else self.design.take(run)

    def _loss_and_residuals(self, scores: Array, run: slice) -> tuple[float, Array]:
        y = self.y[run]
        if self.classes == 2:
            signs = (1 - 2 * y).astype(float)
            losses = loss(scores[:, 0] * signs, np.array(0))
            # exp(-loss) is the probability of the right class, so the error needs no sigmoid.
            residuals = (np.expm1(-losses) * -signs)[:, None]
        else:
            losses, residuals = softmax_loss(scores, y), softmax_residual(scores, y)
        if self.weights is not None:
            losses *= self.weights[run]
            residuals *= self.weights[run, None]
        return losses.sum(), residuals
