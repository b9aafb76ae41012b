"""When a search for the minimum may stop."""

import numpy as np

from .design import NARROW_WIDTH
from .objective import Objective, Point

# Limits on the Newton decrement g . inverse(H) g. Its root bounds the distance of every
# coefficient from the minimum, in standard errors; one more step is taken after it is met.
CLOSE = 1e-6
EXACT = 1e-16


def precision_for(objective: Objective) -> float:
    """On a small table the last digits cost too little to be worth saving."""
    is_small = objective.design.height <= 10_000 and objective.design.width <= NARROW_WIDTH
    return EXACT if is_small else CLOSE


def tolerance_at(value: float, precision: float) -> float:
    """Light weights or a near-perfect fit make the value small, and the limit with it."""
    return precision * min(1.0, value / 500)


class Progress:
    """Decides when a search may stop."""

    def __init__(self, objective: Objective, precision: float) -> None:
        self.objective = objective
        self.weight, self.precision = objective.total_weight, precision
        # A class has no more curvature than it has rows.
        totals = objective.class_totals
        self.ordinary = objective.ridge + 2 * (totals if len(totals) > 2 else totals.min())
        self.decrements: list[float] = []
        self.least_decrement = self.least_slope = self.least_value = np.inf
        self.idle_steps = 0

    def tolerance(self, point: Point) -> float:
        """The limit on the decrement there."""
        return tolerance_at(point.value, self.precision)

    def could_be_rounding(self, point: Point, decrement: float) -> bool:
        """Whether a search that makes no more progress is close enough to count."""
        if not self.objective.is_tame and self._slope(point) > 10 * CLOSE:
            return False
        return decrement <= max(tolerance_at(point.value, CLOSE / 100), 1e-14 * self.weight)

    def is_finished(self, point: Point, decrement: float) -> bool:
        """Record a step's decrement, and say whether it may be the last."""
        tolerance = self.tolerance(point)
        # A slow descent shows that the Hessian in use is poor, and so is the decrement.
        self.decrements.append(decrement)
        earlier = self.decrements[-4:][0]
        if self.precision == CLOSE and decrement > 0.01 * earlier:
            tolerance /= 100
        elif self.precision == CLOSE and decrement > 0.001 * earlier and self.objective.classes > 2:
            tolerance /= 10  # a sampled Hessian can be poor for one pair of classes alone
        elif self.precision == CLOSE and len(self.decrements) > 7:
            tolerance /= 4  # a long descent casts doubt on it too, even if it ends fast
        # One far outlier can make the decrement tiny, but it cannot hide the slope.
        slope = self._slope(point)
        is_better = decrement < self.least_decrement or slope < self.least_slope
        is_better |= point.value < self.least_value * (1 - 1e-14)
        self.least_value = min(point.value, self.least_value)
        self.idle_steps = 0 if is_better else self.idle_steps + 1
        self.least_decrement = min(decrement, self.least_decrement)
        self.least_slope = min(slope, self.least_slope)
        if self.idle_steps >= 5 and self.could_be_rounding(point, decrement):
            return True
        return decrement <= tolerance and slope <= 10 * self.tolerance(point)

    @property
    def is_stuck(self) -> bool:
        """Whether an extreme value has left the steps to wander in rounding."""
        return not self.objective.is_tame and self.idle_steps >= 10

    def _slope(self, point: Point) -> float:
        """The decrement that the steepest parameter would give with an ordinary curvature."""
        return float((np.square(point.gradient) / self.ordinary).max())
