"""Matrices that the two-class Hessian is known to exceed.

The decrement under such a floor is at least the true one, so a small one proves a fit finished
however its steps were chosen.
"""

import numpy as np

from ..maths.checks import Array
from .blocks import Rows
from .factor import Diagonal, Factor
from .overlap import LEAST_SLACK, has_room
from .subspace import Subspace

LEAST_PIVOT = 1e-5  # under this, single precision has lost a direction
LAST_MOVE = 0.1  # of a score; an outlier that is still losing its curvature moves by 1


class RidgeFloor:
    """The penalty, and the intercept's own curvature."""

    def __init__(self, space: Subspace) -> None:
        self.space, self.scores, sums = space, space.scores.copy(), space.pull(space.curvatures)
        bends = np.vstack([sums[0], space.objective.ridge[1:]])
        self.diagonal = Diagonal(sums / sums[0], bends, np.float64)

    def most_left(self, gradient: Array) -> float:
        """A bound on the decrement at the subspace's theta."""
        drift = np.abs(self.space.scores - self.scores).max()
        return float(np.vdot(gradient, self.diagonal.solve(gradient)) * np.exp(drift))

    def holds_to_the_end(self, gradient: Array) -> bool:
        """The penalty bends the same everywhere."""
        return True


class RowFloor:
    """The penalty, and the part of the Hessian that some of the rows give."""

    def __init__(self, space: Subspace, rows: Rows) -> None:
        objective = space.objective
        design, curvatures = objective.design.rough or objective.design, space.curvatures[rows]
        self.space, self.rows, self.scores = space, rows, space.scores[rows].copy()
        self.part = objective.take(rows, design=design.view(rows))
        # Rows that are all but certain add nothing, and have no room to be nudged.
        self.curvatures = curvatures * (curvatures > 4 * LEAST_SLACK * objective.total_weight)
        H = self.part.design.gram(self.curvatures, None, np.float32)
        H.reshape(-1)[:: len(H) + 1] += objective.ridge[:, 0]
        self.factor = Factor(H)
        self.is_sound = self.factor.least_pivot > LEAST_PIVOT

    def drift(self) -> float:
        """How far a score has moved since. No curvature has fallen by more than e to that power."""
        return self._largest(self.space.scores[self.rows] - self.scores)

    def most_left(self, gradient: Array) -> float:
        """A bound on the decrement at the subspace's theta."""
        if not self.is_sound:
            return np.inf
        return float(np.vdot(gradient, self.factor.solve(gradient)) * np.exp(self.drift()))

    def holds_to_the_end(self, gradient: Array) -> bool:
        """Whether the rows keep their curvature over the step that is left. An outlier may not."""
        moves = self.part.scores(self.factor.solve(gradient))[:, 0]
        return bool(self._largest(moves) * np.exp(self.drift()) < LAST_MOVE)

    def shows_overlap(self, gradient: Array) -> bool:
        """Whether, with no penalty, these rows prove that the classes overlap."""
        slack = np.where(self.curvatures, np.abs(self.space.residuals[self.rows]), np.inf)
        return has_room(self.part, self.factor, gradient, self.curvatures, slack)

    def _largest(self, moves: Array) -> float:
        return float((np.abs(moves) * (self.curvatures > 0)).max())
