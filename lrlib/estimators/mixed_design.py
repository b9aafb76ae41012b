"""A design whose columns are combinations of another's."""

from functools import cached_property

import numpy as np

from ..maths.checks import Array
from .blocks import Rows
from .design import Design, RowRule
from .threads import total

FAINT_BLUR = 1e-9  # more would make the objective too noisy to descend


def blur_of(mixture: Array) -> Array:
    """The rounding error in each mixed column."""
    return np.finfo(float).eps * np.abs(mixture).sum(axis=0)


class MixedDesign(Design):
    """Z @ mixture: fewer or less correlated columns that span the same scores."""

    def __init__(self, design: Design, mixture: Array) -> None:
        self.design, self.mixture = design, mixture
        self.height, self.width = design.height, mixture.shape[1]

    def scores(self, theta: Array) -> Array:
        return self.design.scores(self.mixture @ theta)

    def pull(self, residuals: Array) -> Array:
        return self.mixture.T @ self.design.pull(residuals)

    def sweep(self, runs: list[slice], of_scores: RowRule, theta: Array) -> Array:
        if blur_of(self.mixture).max() < FAINT_BLUR:
            return self.mixture.T @ self.design.sweep(runs, of_scores, self.mixture @ theta)

        def of_block(run: slice) -> Array:  # mixed first, so that every pass rounds alike
            block = Design(self.dense(run))
            return block.pull(of_scores(block.scores(theta), run))

        return total(of_block, runs)

    def dense(self, rows: Rows, dtype: type = np.float64) -> Array:
        return (self.design.dense(rows) @ self.mixture).astype(dtype, copy=False)

    def take(self, rows: Rows) -> Design:
        return type(self)(self.design.take(rows), self.mixture)

    def view(self, rows: Rows) -> Design:
        return type(self)(self.design.view(rows), self.mixture)

    def runs(self, columns: int = 1) -> list[slice]:
        return self.design.runs(columns)


class NarrowedDesign(MixedDesign):
    """A mixture that only leaves columns out, so it can be applied after a Gram product."""

    def gram(self, weights: Array, rows: Array | None = None, dtype: type = np.float64) -> Array:
        kept = self.mixture.any(axis=1)
        return self.design.gram(weights, rows, dtype)[np.ix_(kept, kept)]

    @cached_property
    def leverages(self) -> Array | None:
        return self.design.leverages
