"""The Gaussian model for two classes, made good along theta by a glimpse of the rows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from ..maths.checks import Array
from ..maths.model import sigmoid
from ..maths.objective import curvature
from .factor import Guess
from .gaussian_model import Axes, GaussianModel
from .objective import Objective

MOST_STEPS = 12
GRID = np.linspace(-6, 6, 241)
NORMAL_SHARES = np.exp(-(GRID**2) / 2) / np.exp(-(GRID**2) / 2).sum()
JARQUE_BERA = 6  # a normal sample's statistic exceeds it one time in twenty


class Line(NamedTuple):
    """Centred scores, with weights, that stand in for those of all the rows."""

    scores: Array
    weights: Array

    def hessian(self, intercept: float, length: float = 1) -> Array:
        """The losses' Hessian by the intercept and by a factor on the scores."""
        bends = self.weights * curvature(intercept + length * self.scores)
        cross = bends @ self.scores
        return np.array([[bends.sum(), cross], [cross, bends @ self.scores**2]])


class TwoClassModel(GaussianModel):
    """The model at one theta, with a line's Hessian in theta's own plane."""

    def __init__(
        self, theta: Array, line_at: Callable[[Array], Line], ridge: Array, means: Array, axes: Axes
    ) -> None:
        self.line_at, self.ridge, self.plane = line_at, ridge, _plane_of(theta, means)
        H = line_at(theta).hessian(theta[0, 0] - self.plane[0, 1])
        super().__init__(H[:1, :1], means, axes)
        penalty = np.array([0, np.vdot(ridge * theta, theta)])
        modelled = H[0, 0] * np.array([1, axes.variance_along(theta)]) + penalty
        self.correction = np.linalg.inv(H + np.diag(penalty)) - np.diag(1 / modelled)

    def solve(self, gradient: Array) -> Array:
        return super().solve(gradient) + self.plane @ (self.correction @ (self.plane.T @ gradient))

    def at(self, theta: Array) -> "TwoClassModel":
        """The model at another theta."""
        return TwoClassModel(theta, self.line_at, self.ridge, self.centres, self.axes)


def refitted(
    theta: Array, glimpse: Objective, means: Array, axes: Axes, sums: Array
) -> Guess | None:
    """The best intercept and length for theta, with the model there. `sums` are class 1's."""
    plane, line_at = _plane_of(theta, means), partial(_glimpsed_line, glimpse, means)
    line = line_at(theta)
    if axes.covariance is None:
        targets = np.array([line.weights, line.weights * line.scores]) @ glimpse.y
    else:  # with the variance known, the sums of all the rows replace the glimpse's noisy labels
        line_at = partial(_stretched, _shape_of(line), axes)
        line, targets = line_at(theta), sums @ plane
    lines = np.array([np.ones_like(line.scores), line.scores])
    ridge, amounts = (glimpse.ridge * plane**2).sum(axis=0), np.array([theta[0, 0], 1])
    for _ in range(MOST_STEPS):
        gradient = lines @ (line.weights * sigmoid(amounts @ lines)) - targets + ridge * amounts
        H = line.hessian(*amounts) + np.diag(ridge)
        _, step, failed = lapack.dposv(H, gradient)
        if failed or not np.isfinite(step).all():
            break
        amounts -= step / max(1, 2 * step[1] / amounts[1])  # from too long a theta it overshoots
        if step @ gradient < 1e-4 * H[0, 0]:  # the scores in doubt moved by a hundredth
            theta = plane @ amounts[:, None]
            return Guess(theta, TwoClassModel(theta, line_at, glimpse.ridge, means, axes))
    return None


def _plane_of(theta: Array, means: Array) -> Array:
    """Two directions: the intercept's, and that of theta's weights on centred columns."""
    plane = np.hstack([np.eye(len(theta), 1), theta])
    plane[0, 1] = -means[1:, 0] @ theta[1:, 0]
    return plane


def _glimpsed_line(glimpse: Objective, means: Array, theta: Array) -> Line:
    scores = glimpse.scores(_plane_of(theta, means)[:, 1:])[:, 0]
    return Line(scores, glimpse.weighted(np.ones_like(scores)))


def _shape_of(line: Line) -> Line:
    """The line with mean 0 and variance 1; or the normal curve, if only chance tells them apart.

    A score is a sum over the columns, so that curve is often a better stand-in than a few rows.
    """
    weight = line.weights.sum()
    shares = line.weights / weight
    scores = line.scores - shares @ line.scores
    scores /= np.sqrt(shares @ scores**2) or 1
    squares = scores**2
    skew, excess = shares @ (squares * scores), shares @ squares**2 - 3
    if len(scores) * (skew**2 / 6 + excess**2 / 24) < JARQUE_BERA:
        return Line(GRID, weight * NORMAL_SHARES)
    return Line(scores, line.weights)


def _stretched(shape: Line, axes: Axes, theta: Array) -> Line:
    return Line(shape.scores * np.sqrt(axes.variance_along(theta)), shape.weights)
