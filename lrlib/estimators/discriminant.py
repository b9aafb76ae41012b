"""Start from linear discriminant analysis, which needs only the class means of all the rows."""

import numpy as np
from scipy.linalg import block_diag, eigh

from ..maths.checks import Array
from ..maths.multiclass import softmax
from .design import Design
from .factor import Guess
from .gaussian_model import Axes, GaussianModel, TwoClassModel, plane_of
from .objective import Objective
from .plain_newton import newton_steps

LEAST_CELLS = 150_000  # in X times the scores of a row; below it, whole Hessians are cheap
MOST_COLUMNS = 2000
ROWS_PER_COLUMN = 20  # in a sample for the covariance
FAR = 30  # a class mean this many spreads out betrays an outlier that the glimpse missed


def variances_if_uncorrelated(objective: Objective) -> Array | None:
    """The columns' variances, if in a glimpse earlier columns explain no more than chance would."""
    design, weights, width = objective.design, objective.weights, objective.design.width
    if design.height * objective.size < LEAST_CELLS or width > MOST_COLUMNS:
        return None
    if weights is not None and weights.max() > 30 * weights.mean():
        return None
    if not (design.is_worth_sampling and design.is_even and design.glimpse.gram.least_pivot > 1e-3):
        return None
    gram, rows = design.glimpse.gram, len(design.glimpse.rows)
    centred = 1 - gram.lower[1:, 0].astype(float) ** 2
    by_chance = (rows - np.arange(1, width)) / (rows - 1)
    explained = 1 - gram.lower.diagonal()[1:] ** 2 / centred / by_chance  # the adjusted R squared
    # The first term is half the error of a Hessian from a tenth of the rows; the second is noise.
    if explained.max() > 0.5 or explained.mean() > min(5 * width / design.height, 0.05) + 4 / rows:
        return None
    return np.append(1, gram.diagonal[1:] * centred / rows)[:, None]


def uncorrelated_guess(objective: Objective) -> Guess | None:
    """For uncorrelated columns, a diagonal is nearer to the Hessian than a sample's would be."""
    variances = variances_if_uncorrelated(objective)
    if variances is None:
        return None
    return discriminant_guess(objective, Axes(variances, objective.ridge), _glimpse_of(objective))


def correlated_guess(objective: Objective) -> Guess | None:
    """For many classes, one Gram matrix stands in for one for each pair of them."""
    design, total = objective.design, objective.total_weight
    if objective.classes == 2 or design.height * objective.size < LEAST_CELLS:
        return None
    if design.width > MOST_COLUMNS or not (design.is_worth_sampling and design.is_even):
        return None
    rows, chances = objective.sample_rows(ROWS_PER_COLUMN * design.width)
    weights = 1 / chances if objective.weights is None else objective.weights[rows] / chances
    with np.errstate(over="ignore", invalid="ignore"):
        gram = design.gram(weights / weights.sum(), rows)
    covariance = gram[1:, 1:] - np.outer(gram[0, 1:], gram[0, 1:])
    prior = objective.ridge[1:, 0] * objective.classes / total
    try:
        priors, turn = eigh(np.diag(prior), covariance + np.diag(prior))
    except (ValueError, np.linalg.LinAlgError):  # the sample overflows, or misses a column
        return None
    # Along each axis, the prior and the variance add up to 1.
    priors = np.append(0, priors.clip(0, 1))[:, None]
    ridge = priors * total / objective.classes
    axes = Axes(1 - priors, ridge, block_diag(1, turn))
    return discriminant_guess(objective, axes, _glimpse_of(objective))


def _glimpse_of(objective: Objective) -> Objective:
    rows, sample, _ = objective.design.glimpse
    return objective.take(rows, design=sample)


def discriminant_guess(objective: Objective, axes: Axes, glimpse: Objective) -> Guess | None:
    """LDA's theta, adjusted on a glimpse of the rows, and the model of the Hessian there."""
    class_means = objective.class_sums / objective.class_totals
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
        return _rescaled(theta[:, 1:] - theta[:, :1], glimpse, means, axes)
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


def _rescaled(theta: Array, glimpse: Objective, means: Array, axes: Axes) -> Guess | None:
    """For two classes, refit the length of theta and the intercept."""
    plane = plane_of(theta, means)
    lines = glimpse.take(slice(None), design=Design(glimpse.scores(plane)))
    lines = lines.penalised((glimpse.ridge * plane**2).sum(axis=0)[:, None])
    if not lines.class_totals.all():
        return None
    found = newton_steps(lines, np.array([theta[0, 0], 1]), lines.total_weight / len(lines.y))
    if not found.guide:
        return None
    theta, scores = plane @ found.theta, lines.scores(found.theta)
    return Guess(theta, TwoClassModel(theta, glimpse, scores, means, axes))
