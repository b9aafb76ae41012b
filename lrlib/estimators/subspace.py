"""Newton's method along a few directions at a time, for two classes.

The scores' change along each direction is kept, so their Hessian costs no reading of X. The
steps are as good as those of conjugate gradients, but each one sees the present curvature.
"""

import numpy as np
from scipy.linalg import lapack

from ..maths.checks import Array
from ..maths.objective import curvature, loss, residual
from .blocks import Rows
from .dense_design import rough_blocks
from .design import Design
from .floors import Watched
from .objective import Objective, Point
from .threads import each, total

# The directions. The first two are kept to the end: they hold the strongest correlations.
FIRST, SECOND, INTERCEPT, THETA, LAST_STEP, LAST, NEW = DIRECTIONS = range(7)


class Subspace:
    """A theta with its rows' scores, residuals and curvatures, and the directions it may take."""

    def __init__(self, objective: Objective, theta: Array | None = None) -> None:
        self.objective, self.y = objective, objective.y.astype(float)
        # With no penalty, the proof at the end needs some of the memory.
        room = 0.4 if objective.is_penalised else 0.25
        self.runs, self.copies = rough_blocks(objective.design, room)
        self.width = width = objective.design.width
        # Each line is a direction, and then the scores' change along it.
        self.lines = lines = np.zeros((len(DIRECTIONS), width + len(self.y)))
        lines[INTERCEPT, 0] = lines[INTERCEPT, width:] = 1
        if theta is None:
            lines[THETA] = objective.null_theta()[0] * lines[INTERCEPT]
        else:
            lines[THETA, :width] = theta[:, 0]
            self._score(THETA)
        self.theta, self.scores = lines[THETA, :width, None], lines[THETA, width:]
        self.bends = np.append(objective.ridge, self.objective.weighted(curvature(self.scores)))
        self.curvatures, self.residuals = self.bends[width:], self._residuals(self.scores)
        self.steps = 0

    def gradient(self, is_exact: bool = False) -> Array:
        """The objective's gradient."""

        def of_block(run: slice) -> Array:
            return self._block(run, is_exact).pull(self.residuals[run, None])

        return total(of_block, self.runs) + self.objective.ridge * self.theta

    def value(self) -> float:
        """The objective's value."""
        losses = self.objective.weighted(loss(self.scores, self.y))
        return float(losses.sum()) + self.objective.penalty(self.theta)

    def exact_point(self) -> Point:
        """Both, from X itself. That also clears the scores of the rounding they have gathered."""
        self._score(THETA, is_exact=True)
        self.residuals = self._residuals(self.scores)
        return Point(self.theta.copy(), self.value(), self.gradient(is_exact=True))

    def watched(self, rows: Rows) -> Watched:
        """Some rows, for a floor to be laid on."""
        objective = self.objective
        part = objective.take(rows, design=(objective.design.rough or objective.design).view(rows))
        return Watched(part, lambda: self.scores[rows], objective.total_weight)

    def advance(self, gradient: Array, direction: Array) -> float:
        """Take in a new direction, and step. Return the decrement, or 0 if no step will do."""
        lines = self.lines
        lines[NEW, : self.width] = direction[:, 0]
        self._score(NEW)
        H, slopes = (lines * self.bends) @ lines.T, lines[:, : self.width] @ gradient[:, 0]
        diagonal = H.reshape(-1)[:: len(H) + 1]
        diagonal += 1e-9 * diagonal + 1e-300  # directions may coincide, or still be 0
        _, amounts, failed = lapack.dposv(H, slopes)
        decrement, step = float(amounts @ slopes), amounts @ lines
        if self.steps in (FIRST, SECOND):
            lines[self.steps] = lines[NEW]
        lines[LAST_STEP], lines[LAST] = step, lines[NEW]
        # The very first step is LDA's, but short by the share of y's variance that it explains.
        length = 1 if self.steps else 1 / max(1 - decrement / self.objective.total_weight, 0.3)
        self.steps += 1
        return decrement if not failed and self._move(length * step, length * decrement) else 0

    def _move(self, step: Array, slope: float) -> bool:
        """Far from the minimum a step is too short or too long: the slope at its end says which."""
        width, ridge = self.width, self.objective.ridge[:, 0]
        for tries in range(8):
            end = self.lines[THETA] - step
            residuals = self._residuals(end[width:])
            left = (residuals @ step[width:] + ridge * end[:width] @ step[:width]) / slope
            if -0.5 < left < (0.25 if tries == 0 and slope > 1 else np.inf):
                self.lines[THETA], self.residuals = end, residuals
                self.curvatures[:] = self.objective.weighted(curvature(self.scores))
                return True
            length = min(1 + 2 * left, 3) if left > 0 else max(1 / (1 - left), 0.3)
            step, slope = length * step, length * slope
        return False

    def _score(self, line: int, is_exact: bool = False) -> None:
        column = self.lines[line, :, None]
        direction, scores = column[: self.width], column[self.width :]

        def of_block(run: slice) -> None:
            scores[run] = self._block(run, is_exact).scores(direction)

        each(of_block, self.runs)

    def _block(self, run: slice, is_exact: bool) -> Design:
        copy = None if is_exact else self.copies.get(run.start)
        return copy or self.objective.design.take(run)

    def _residuals(self, scores: Array) -> Array:
        return self.objective.weighted(residual(scores, self.y))
