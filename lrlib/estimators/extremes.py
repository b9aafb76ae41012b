"""Values so far from the rest of their column that rounding can swamp a fit."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from .dense_design import DenseDesign
from .gaussian_starts import suits_scatter
from .objective import Objective
from .short_search import is_short

# In typical spreads of the column. Past the first, a fit is checked; past the second, refused.
EXTREME, HOPELESS = 1e10, 1e140
GAP = 1e6  # from the next value; the tail of a skewed column or a high power has no such gap


class Extreme(NamedTuple):
    """Where the design has its farthest value, counting the columns of X."""

    row: int
    column: int
    distance: float


def is_surely_tame(objective: Objective) -> bool:
    """A quick test for NaN, infinity and extreme values, all at once.

    A large array is tested through a reading that the search is likely to need in any case.
    """
    design = objective.design
    if is_short(objective):
        return bool(design.variances.max() * design.height < EXTREME**2 / 2)
    if not isinstance(design, DenseDesign):
        values = design.table.data if sparse.issparse(design.table) else design.table.ravel("K")
        return bool(np.dot(values, values) < EXTREME**2)
    if suits_scatter(objective):
        return bool(objective.scatter.gram.diagonal().max() < EXTREME**2 * objective.least_weight)
    if not design.is_worth_sampling or design.leverages is None:
        return bool(np.abs(objective.class_sums).max() < EXTREME * objective.least_weight)
    suspects = design.dense(np.flatnonzero(design.leverages == 1))
    return bool(np.abs(suspects).max(initial=0) < EXTREME)


def extreme_in(objective: Objective) -> Extreme | None:
    """The farthest value, if it is extreme and stands apart, alone or with a few others."""
    row = int(objective.design.row_sizes().argmax())
    distances = np.abs(objective.design.dense(np.array([row]))[0])
    column = int(distances.argmax())
    if distances[column] < EXTREME:
        return None
    sizes = np.abs(objective.scores(np.eye(len(distances), 1, -column))[:, 0])
    sizes = np.sort(np.maximum(sizes, 1))
    is_tail = distances[column] < HOPELESS and np.all(sizes[1:] < GAP * sizes[:-1])
    return None if is_tail else Extreme(row, column - 1, distances[column])
