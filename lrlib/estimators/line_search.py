"""How far to go along a step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from ..maths.checks import Array
from .objective import Objective, Point
from .sampling import spread_rows

FAR_MOVE = 30  # times the move of a typical row's score


class Landing(NamedTuple):
    """Where a step ended, and whether a few outliers stopped it there."""

    point: Point
    is_at_wall: bool


def line_search(
    objective: Objective, at: Callable[[Array], Point], point: Point, step: Array
) -> Landing | None:
    """The end of the step, or of the longest part of it tried that lowers the value."""
    length, decrement, wall = 1.0, float(np.vdot(step, point.gradient)), None
    for _ in range(60):
        trial = at(point.theta - length * step)
        gain, descent = point.value - trial.value, float(np.vdot(step, trial.gradient))
        # Where rounding could hide the gain, the slope at the far end still shows it.
        is_level = abs(gain) <= 1e-9 * point.value and descent >= -0.8 * decrement
        if gain >= 1e-4 * length * decrement or descent >= 0 or is_level:
            return Landing(trial, wall is not None)
        parabola = length * decrement / (2 * (length * decrement - gain))
        if length == 1 and parabola < 0.1 and (wall := _way_to_wall(objective, point, step)):
            length = wall
        else:
            length *= min(parabola, 0.5) if parabola > 0.1 else 0.1
    return None


def outliers_along(objective: Objective, direction: Array) -> Objective | None:
    """The losses of the few rows that move far that way, and outweigh the rest of a column."""
    height = objective.design.height
    some = objective.take(spread_rows(height, 255)).scores(direction)
    far = FAR_MOVE * np.median(np.abs(some).max(axis=1))
    rows = np.flatnonzero(objective.scores(direction, lambda moves: np.abs(moves).max(1) > far))
    if not 0 < len(rows) < height / 20:
        return None
    rows = rows[objective.design.view(rows).row_sizes() > height**0.5]
    return objective.take(rows).penalised(0 * objective.ridge) if len(rows) else None


def _way_to_wall(objective: Objective, point: Point, step: Array) -> float | None:
    """The best length, if a few outliers spoil the step.

    An outlier's loss is flat and then very steep. Blindly shortened steps would creep towards
    that wall for many passes, since no Hessian shows it until they are all but there.
    """
    if not (outliers := outliers_along(objective, step)):
        return None

    def their_descent(length: float) -> float:
        return float(np.vdot(step, outliers.at(point.theta - length * step).gradient))

    others = float(np.vdot(step, point.gradient)) - their_descent(0)

    def descent(length: float) -> float:
        return their_descent(length) + others * (1 - length)

    reach = np.abs(outliers.scores(step)).max()
    if not (descent(0) > 0 > descent(1) > -np.inf and reach < np.inf):
        return None
    length = brentq(descent, 0, 1, xtol=0.01 / reach, disp=False)
    return length if 0 < length < 1 else None
