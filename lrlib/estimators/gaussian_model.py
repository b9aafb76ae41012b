"""A model of the Hessian: the curvature among the classes times the columns' covariance.

For Gaussian columns it is exact except along theta, and it needs no Gram matrix for each pair
of classes; for uncorrelated ones, none at all.
"""

from typing import NamedTuple

import numpy as np

from ..maths.checks import Array


class Axes(NamedTuple):
    """Directions for theta that neither the data nor the penalty tie together.

    Along each, the centred columns have a variance and a ridge. `turn` holds the directions
    as its columns, and is None if they are theta's own. `covariance` is that of all the rows,
    if it has been measured.
    """

    variances: Array
    ridge: Array
    turn: Array | None = None
    covariance: Array | None = None

    def onto(self, sums: Array) -> Array:
        """Sums of rows, such as a gradient, along the axes."""
        return sums if self.turn is None else self.turn.T @ sums

    def back(self, theta: Array) -> Array:
        """The theta that goes that far along each axis."""
        return theta if self.turn is None else self.turn @ theta

    def variance_along(self, theta: Array) -> float:
        """The variance of the scores, for two classes."""
        if self.covariance is None:
            return float(np.vdot(self.variances[1:], theta[1:] ** 2))
        return float(np.vdot(theta, self.covariance @ theta))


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
