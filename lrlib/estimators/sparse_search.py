"""The search for two classes on a tall sparse table whose columns are all but uncorrelated.

It starts from LDA and steps on a diagonal for as long as that gains digits quickly. Nothing has
shown the diagonal to be right, so only a floor for the Hessian can end the search.
"""

import numpy as np

from ..maths.checks import Array
from .discriminant import discriminant_guess
from .floors import Ending, Floor, RidgeFloor, RowFloor, Watched
from .gaussian_model import Axes
from .objective import Objective, Point
from .quasi_newton import suits_hessian
from .sampling import spread_rows
from .solver import minimise
from .sparse_design import SparseDesign
from .stopping import CLOSE, EXACT

LEAST_WIDTH = 100  # a narrower table's Hessians cost little
LEAST_ROWS_PER_COLUMN = 5  # with fewer, chance alone correlates the columns too much
GLIMPSED_ROWS = 2000
SLOW = 0.3  # the share of the decrement that a step may leave, on average
SLIGHT = 1e6  # a penalty whose floor overstates the decrement by more would take many steps


def sparse_search(objective: Objective) -> Ending | None:
    """The minimum, or else a start for another search; None if this one gets nowhere."""
    design = objective.design
    if objective.classes > 2 or not (isinstance(design, SparseDesign) and objective.is_tame):
        return None
    if not LEAST_WIDTH < design.width <= design.height / LEAST_ROWS_PER_COLUMN:
        return None
    variances = np.vstack([1, objective.moments[1][1:]])
    if not (variances + objective.ridge).all():
        return None
    glimpse = objective.take(spread_rows(design.height, GLIMPSED_ROWS))
    # scipy takes three times as long over two columns as over one.
    ones = objective.pull(objective.weighted(1.0 * objective.y)[:, None])
    class_sums = np.hstack([objective.total_weight * objective.moments[0] - ones, ones])
    axes = Axes(variances, objective.ridge)
    with np.errstate(all="ignore"):
        if not (guess := discriminant_guess(objective, class_sums, axes, glimpse)):
            return None
        spread = glimpse.scores(guess.theta).var() / axes.variance_along(guess.theta)
        if not 2 / 3 < spread < 3 / 2:  # outliers have set the variances, or columns are correlated
            return None
        watch = _Watch(objective, glimpse, guess.theta)
        point = minimise(objective, EXACT, guess, watch.is_over).point
    is_near = min(watch.decrements) < watch.decrements[0] / 100
    return watch.proof or (Ending(point.theta) if is_near else None)


class _Watch:
    """Follows the steps, and ends them once they are proved finished or have grown slow."""

    def __init__(self, objective: Objective, glimpse: Objective, theta: Array) -> None:
        self.objective, self.glimpse, self.theta = objective, glimpse, theta
        self.decrements: list[float] = []
        self.floor: Floor | None = None
        self.proof: Ending | None = None

    def is_over(self, point: Point, step: Array) -> bool:
        self.theta = point.theta
        self.decrements.append(float(np.vdot(step, point.gradient)))
        recent = self.decrements[-3:]
        if recent[-1] < CLOSE:
            self.floor = self.floor or self._floor(point.gradient)
            if self.floor.proves(point):
                self.proof = Ending(point.theta, point, self.floor)
            if self.proof or not self.floor.guide:
                return True
        return not recent[-1] <= recent[0] * SLOW ** (len(recent) - 1)

    def _floor(self, gradient: Array) -> Floor:
        objective, design = self.objective, self.objective.design
        if objective.is_penalised:
            ridge = RidgeFloor(self._watched(self.glimpse))
            is_felt = ridge.most_left(gradient) < SLIGHT * self.decrements[-1]
            if is_felt or not suits_hessian(objective):
                return ridge
        # A sparse column's variance is about the share of the rows that have it.
        rarest = max(objective.moments[1][1:].min(), 1 / design.height)
        rows = spread_rows(design.height, max(2 * design.width, int(40 / rarest), 200))
        return RowFloor(self._watched(objective.take(rows)))

    def _watched(self, part: Objective) -> Watched:
        return Watched(part, lambda: part.scores(self.theta)[:, 0], self.objective.total_weight)
