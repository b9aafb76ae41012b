"""The Gaussian model for two classes, made good along theta by a glimpse of the rows."""

import numpy as np
from scipy.linalg import lapack

from ..maths.checks import Array
from ..maths.model import sigmoid
from ..maths.objective import curvature
from .factor import Guess
from .gaussian_model import Axes, GaussianModel
from .objective import Objective

MOST_STEPS = 12


class TwoClassModel(GaussianModel):
    """The model at one theta, with the glimpse's Hessian in theta's own plane."""

    def __init__(
        self, theta: Array, glimpse: Objective, line: Array, means: Array, axes: Axes
    ) -> None:
        self.glimpse, self.plane = glimpse, _plane_of(theta, means)
        H = _hessian_in_plane(glimpse, line, line + theta[0, 0] - self.plane[0, 1])
        super().__init__(H[:1, :1], means, axes)
        penalty = np.array([0, 2 * glimpse.penalty(theta)])
        modelled = H[0, 0] * np.array([1, axes.variance_along(theta)]) + penalty
        self.correction = np.linalg.inv(H + np.diag(penalty)) - np.diag(1 / modelled)

    def solve(self, gradient: Array) -> Array:
        return super().solve(gradient) + self.plane @ (self.correction @ (self.plane.T @ gradient))

    def at(self, theta: Array) -> "TwoClassModel":
        """The model at another theta."""
        line = _centred_scores(theta, self.glimpse, self.centres, self.axes)
        return TwoClassModel(theta, self.glimpse, line, self.centres, self.axes)


def refitted(
    theta: Array, glimpse: Objective, means: Array, axes: Axes, sums: Array
) -> Guess | None:
    """The best intercept and length for theta, with the model there. `sums` are class 1's."""
    plane, line = _plane_of(theta, means), _centred_scores(theta, glimpse, means, axes)
    lines = np.array([np.ones_like(line), line])
    # With the variance known, the sums of all the rows replace the glimpse's noisy labels.
    targets = lines @ glimpse.weighted(glimpse.y) if axes.covariance is None else sums @ plane
    ridge, amounts = (glimpse.ridge * plane**2).sum(axis=0), np.array([theta[0, 0], 1])
    for _ in range(MOST_STEPS):
        scores = amounts @ lines
        gradient = lines @ glimpse.weighted(sigmoid(scores)) - targets + ridge * amounts
        H = _hessian_in_plane(glimpse, line, scores) + np.diag(ridge)
        _, step, failed = lapack.dposv(H, gradient)
        if failed or not np.isfinite(step).all():
            break
        amounts -= step
        if step @ gradient < 1e-4 * H[0, 0]:  # the scores in doubt moved by a hundredth
            theta = plane @ amounts[:, None]
            return Guess(theta, TwoClassModel(theta, glimpse, amounts[1] * line, means, axes))
    return None


def _plane_of(theta: Array, means: Array) -> Array:
    """Two directions: the intercept's, and that of theta's weights on centred columns."""
    plane = np.hstack([np.eye(len(theta), 1), theta])
    plane[0, 1] = -means[1:, 0] @ theta[1:, 0]
    return plane


def _centred_scores(theta: Array, glimpse: Objective, means: Array, axes: Axes) -> Array:
    """The scores along the second; with the mean and variance of all the rows', if known."""
    line = glimpse.scores(_plane_of(theta, means)[:, 1:])[:, 0]
    if axes.covariance is None:
        return line
    line -= glimpse.weighted(line).sum() / glimpse.total_weight
    variance = glimpse.weighted(line) @ line / glimpse.total_weight
    return line * np.sqrt(axes.variance_along(theta) / variance) if variance else line


def _hessian_in_plane(glimpse: Objective, line: Array, scores: Array) -> Array:
    bends = glimpse.weighted(curvature(scores))
    cross = bends @ line
    return np.array([[bends.sum(), cross], [cross, bends @ line**2]])
