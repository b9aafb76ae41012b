"""A model of the Hessian: the curvature among the classes times the columns' covariance.

For Gaussian columns it is exact except along theta, and it needs no Gram matrix for each pair
of classes; for uncorrelated ones, none at all.
"""

from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from ..maths.objective import curvature
from .objective import Objective


class Axes(NamedTuple):
    """Directions for theta that neither the data nor the penalty tie together.

    Along each, the centred columns have a variance and a ridge. `turn` holds the directions
    as its columns, and is None if they are theta's own.
    """

    variances: Array
    ridge: Array
    turn: Array | None = None

    def onto(self, sums: Array) -> Array:
        """Sums of rows, such as a gradient, along the axes."""
        return sums if self.turn is None else self.turn.T @ sums

    def back(self, theta: Array) -> Array:
        """The theta that goes that far along each axis."""
        return theta if self.turn is None else self.turn @ theta


class GaussianModel:
    """The modelled Hessian. Centring on `centres` unties a class's weights from its intercept."""

    def __init__(self, bends: Array, centres: Array, axes: Axes) -> None:
        sizes, self.contrasts = np.linalg.eigh(bends)
        self.centres, self.axes = centres, axes
        self.diagonal = axes.variances * sizes + axes.ridge

    def solve(self, gradient: Array) -> Array:
        """The inverse of this Hessian times a gradient."""
        centred = self.axes.onto(gradient - self.centres * gradient[0])
        step = (centred @ self.contrasts / self.diagonal) @ self.contrasts.T
        step = self.axes.back(step)
        step[0] -= (self.centres * step).sum(axis=0)
        return step - step.mean(axis=1, keepdims=True) if step.shape[1] > 1 else step


class TwoClassModel(GaussianModel):
    """The model at one theta, with the Hessian of a glimpse of the rows in theta's own plane."""

    def __init__(
        self, theta: Array, glimpse: Objective, scores: Array, means: Array, axes: Axes
    ) -> None:
        self.glimpse, self.plane = glimpse, plane_of(theta, means)
        lines = np.hstack([np.ones_like(scores), scores - theta[0] + self.plane[0, 1]]).T
        H = (lines * curvature(scores[:, 0]) * glimpse.weights) @ lines.T
        H[1, 1] += 2 * glimpse.penalty(theta)
        super().__init__(H[:1, :1], means, axes)
        modelled = np.array([self.diagonal[0, 0], np.vdot(self.diagonal[1:], theta[1:] ** 2)])
        self.correction = np.linalg.inv(H) - np.diag(1 / modelled)

    def solve(self, gradient: Array) -> Array:
        return super().solve(gradient) + self.plane @ (self.correction @ (self.plane.T @ gradient))

    def at(self, theta: Array) -> "TwoClassModel":
        """The model at another theta."""
        scores = self.glimpse.scores(theta)
        return TwoClassModel(theta, self.glimpse, scores, self.centres, self.axes)


def plane_of(theta: Array, means: Array) -> Array:
    """Two directions: the intercept's, and that of theta's weights on centred columns."""
    plane = np.hstack([np.eye(len(theta), 1), theta])
    plane[0, 1] = -means[1:, 0] @ theta[1:, 0]
    return plane
