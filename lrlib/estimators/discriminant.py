"""Start from linear discriminant analysis, which needs only class means and a covariance."""

import numpy as np

from ..maths.checks import Array
from ..maths.multiclass import softmax
from .factor import Guess
from .gaussian_model import Axes, GaussianModel
from .objective import Objective
from .two_class_model import refitted

FAR = 30  # a class mean this many spreads out betrays an outlier that the glimpse missed


def discriminant_guess(
    objective: Objective, class_sums: Array, axes: Axes, glimpse: Objective
) -> Guess | None:
    """LDA's theta, adjusted on a glimpse of the rows, and the model of the Hessian there."""
    class_means = class_sums / objective.class_totals
    if not np.abs(class_means).max() < FAR:
        return None
    total = objective.total_weight
    shares = objective.class_totals / total
    means = class_means @ shares[:, None]
    gaps = class_means - means
    means[0] = gaps[0] = 0
    spreads = axes.variances + axes.ridge * 2 * objective.classes / total
    theta = axes.back(_discriminant(axes.onto(gaps), shares, spreads))
    factors = np.full(len(glimpse.y), total / glimpse.total_weight)
    glimpse = glimpse.take(slice(None), factors, glimpse.design)
    if objective.classes == 2:
        return refitted(theta[:, 1:] - theta[:, :1], glimpse, means, axes, class_sums[:, 1])
    theta[0] -= means[:, 0] @ theta
    theta -= theta.mean(axis=1, keepdims=True)
    # Where the classes are far from Gaussian, LDA is too sure of itself.
    null = objective.null_theta()
    tries = (null + share * (theta - null) for share in (1, 0.6, 0.3))
    theta = min(tries, key=lambda tried: glimpse.at(tried).value)
    bends = total * _mean_curvature(softmax(glimpse.scores(theta)), shares)
    centres = means + gaps * (1 - 2 * shares)  # to first order, the means weighted by curvature
    return Guess(theta, GaussianModel(bends, centres, axes))


def _mean_curvature(P: Array, shares: Array) -> Array:
    """The mean of diag(p) - p p.T, from a few rows' P, corrected to the classes' true shares."""
    seen = (P.sum(axis=0) + 1) / shares
    alike = (P.T @ P + np.outer(shares, shares)) / np.outer(seen, seen) * len(P)
    bends = np.diag(alike.sum(axis=1)) - alike
    return bends + bends.trace() / len(bends) ** 2  # as `pin_common_shift` does


def _discriminant(gaps: Array, shares: Array, variances: Array) -> Array:
    """LDA's theta for centred columns, from the class means and the total variances.

    The variance within the classes is the total less that of the means: Woodbury's identity.
    """
    slopes, roots = gaps / variances, np.sqrt(shares)
    between, axes = np.linalg.eigh((gaps * roots).T @ (slopes * roots))
    theta = (slopes * roots) @ (axes / np.maximum(1 - between, 0.1)) @ axes.T / roots
    theta[0] = np.log(shares) - (theta * gaps).sum(axis=0) / 2
    return theta
