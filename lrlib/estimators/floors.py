"""Matrices that the two-class Hessian is known to exceed.

The decrement under such a floor is at least the true one, so a small one proves a fit finished
however its steps were chosen.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from ..maths.objective import curvature, residual
from .factor import Diagonal, Factor
from .objective import Objective, Point
from .overlap import LEAST_SLACK, has_room
from .stopping import CLOSE, tolerance_at

LEAST_PIVOT = 1e-5  # under this, single precision has lost a direction
LAST_MOVE = 0.1  # of a score; an outlier that is still losing its curvature moves by 1


class Watched(NamedTuple):
    """Some rows, their scores wherever the search is by now, and the weight of all the rows."""

    part: Objective
    scores: Callable[[], Array]
    whole_weight: float


class Floor:
    """What some rows' curvatures gave when the floor was laid."""

    def __init__(self, rows: Watched) -> None:
        self.rows, self.scores = rows, rows.scores().copy()
        self.curvatures = rows.part.weighted(curvature(self.scores))
        self.guide: Diagonal | Factor | None = None

    def drift(self) -> float:
        """How far a score has moved since. No curvature has fallen by more than e to that power."""
        return self._largest(self.rows.scores() - self.scores)

    def most_left(self, gradient: Array) -> float:
        """A bound on the decrement where the search is."""
        if not self.guide:
            return np.inf
        return float(np.vdot(gradient, self.guide.solve(gradient)) * np.exp(self.drift()))

    def proves(self, point: Point) -> bool:
        """Whether the search, which is at that point, may end there."""
        return self.most_left(point.gradient) <= tolerance_at(point.value, CLOSE)

    def _largest(self, moves: Array) -> float:
        return float((np.abs(moves) * (self.curvatures > 0)).max())


class RidgeFloor(Floor):
    """The penalty, and the curvature that the rows give to the intercept."""

    def __init__(self, rows: Watched) -> None:
        super().__init__(rows)
        sums = rows.part.pull(self.curvatures[:, None]).astype(float, copy=False)
        self.guide = Diagonal(sums / sums[0], np.vstack([sums[0], rows.part.ridge[1:]]), np.float64)


class RowFloor(Floor):
    """The penalty, and the part of the Hessian that the rows give."""

    def __init__(self, rows: Watched) -> None:
        super().__init__(rows)
        # Rows that are all but certain add nothing, and have no room to be nudged.
        self.curvatures *= self.curvatures > 4 * LEAST_SLACK * rows.whole_weight
        H = rows.part.design.gram(self.curvatures, None, np.float32)
        H.reshape(-1)[:: len(H) + 1] += rows.part.ridge[:, 0]
        self.factor = Factor(H)
        self.is_sound = self.factor.least_pivot > LEAST_PIVOT
        self.guide = self.factor if self.is_sound else None

    def proves(self, point: Point) -> bool:
        """The rows must also keep their curvature over the step left. An outlier may not."""
        if not super().proves(point):
            return False
        moves = self.rows.part.scores(self.factor.solve(point.gradient))[:, 0]
        return bool(self._largest(moves) * np.exp(self.drift()) < LAST_MOVE)

    def shows_overlap(self, gradient: Array) -> bool:
        """Whether, with no penalty, these rows prove that the classes overlap."""
        part = self.rows.part
        errors = part.weighted(np.abs(residual(self.rows.scores(), part.y)))
        slack = np.where(self.curvatures, errors, np.inf)
        return has_room(part, self.factor, gradient, self.curvatures, slack)


class Ending(NamedTuple):
    """Where a search ended; and if that is proved the minimum, the point and its floor."""

    theta: Array
    point: Point | None = None
    floor: Floor | None = None
