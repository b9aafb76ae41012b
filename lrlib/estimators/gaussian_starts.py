"""Where LDA gets its covariance: from all the rows, from a sample, or as a diagonal."""

from dataclasses import replace

import numpy as np
from scipy.linalg import block_diag, eigh

from ..maths.checks import Array
from .design import SCATTER_WIDTH, TILED_WIDTH, Design, Glimpse
from .discriminant import discriminant_guess
from .factor import Factor, Guess
from .gaussian_model import Axes
from .objective import Objective
from .sampling import patternless, spread_rows

LEAST_CELLS = 150_000  # in X times the scores of a row; below it, whole Hessians are cheap
MOST_COLUMNS = 2000
WEAK = 0.1  # an R squared
MILD = 0.12  # the scores' variance, times the columns' mean kurtosis, over their number
ROWS_PER_COLUMN = 20  # in a sample for the covariance


def suits_scatter(objective: Objective) -> bool:
    """Whether the covariance of all the rows should save more passes than it costs."""
    design, width = objective.design, objective.design.width
    if not design.is_even:
        return objective.classes == 2 and width <= TILED_WIDTH // 2 and _has_mild_tails(objective)
    if width > TILED_WIDTH or not _is_regular(objective):
        return False
    if _is_uncorrelated(design):
        # It saves one pass; or two, where a weak signal leaves every row the same curvature.
        if SCATTER_WIDTH // 2 < width <= SCATTER_WIDTH:
            is_tall = design.height > 100 * width
            return is_tall and (objective.classes > 2 or _explained(objective) < WEAK)
        return width <= SCATTER_WIDTH
    # Correlated columns may be far from Gaussian, which a sample's own Hessian would not mind.
    is_narrow = objective.classes == 2 and width <= TILED_WIDTH // 2
    return is_narrow or not objective.has_rows_to_spare


def scatter_guess(objective: Objective) -> Guess | None:
    """With the covariance of all the rows, the model errs only as far as curvatures differ."""
    if not (objective.has_scatter or suits_scatter(objective)):
        return None
    (gram, class_sums), total = objective.scatter, objective.total_weight
    if not _is_like(objective.design.glimpse, gram / total):
        return None
    covariance = gram / total
    covariance -= np.outer(covariance[0], covariance[0])
    covariance[0] = covariance[:, 0] = 0
    prior = objective.ridge[:, 0] * 2 * objective.classes / total
    factor = Factor(covariance + np.diag(np.append(1, prior[1:])))
    if not factor.least_pivot > 1e-4:
        return None
    turn = factor.inverse_root()
    # Along each axis, the prior and the variance add up to 1.
    priors = np.einsum("i,ij,ij->j", prior, turn, turn).clip(0, 1)[:, None]
    axes = Axes(1 - priors, priors * total / 2 / objective.classes, turn, covariance)
    # A weak signal leaves all rows much the same curvature, which a few of them can show.
    gaps = axes.onto(class_sums / objective.class_totals - gram[:, :1] / total)
    is_weak = np.square(gaps).sum(axis=0) @ objective.class_totals < WEAK * total
    sample = _glimpse_of(objective) if is_weak else _sample_of(objective)
    return discriminant_guess(objective, class_sums, axes, sample)


def suits_diagonal(objective: Objective) -> bool:
    """Whether a glimpse can show the columns' correlation, and shows none."""
    design = objective.design
    return design.is_even and _is_regular(objective) and _is_uncorrelated(design)


def uncorrelated_guess(objective: Objective) -> Guess | None:
    """For uncorrelated columns, a diagonal is nearer to the Hessian than a sample's would be."""
    if not suits_diagonal(objective):
        return None
    sample = _sample_of(objective)
    variances = np.vstack([1, replace(sample, weights=None).moments[1][1:]])
    if not variances.min() > 1e-6:  # a column that varies in the glimpse's rows alone
        return None
    axes = Axes(variances, objective.ridge)
    return discriminant_guess(objective, objective.class_sums, axes, sample)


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
    priors = np.append(0, priors.clip(0, 1))[:, None]
    ridge = priors * total / objective.classes
    axes = Axes(1 - priors, ridge, block_diag(1, turn))
    return discriminant_guess(objective, objective.class_sums, axes, _sample_of(objective))


def _is_regular(objective: Objective) -> bool:
    """Whether the table is large, and a glimpse shows nothing that would spoil a Gaussian model."""
    design, weights = objective.design, objective.weights
    if design.height * objective.size < LEAST_CELLS or design.width > MOST_COLUMNS:
        return False
    if weights is not None and weights.max() > 30 * weights.mean():
        return False
    if not design.is_worth_sampling or design.telling_size is None:
        return False
    return design.glimpse.gram.least_pivot > 1e-3


def _is_uncorrelated(design: Design) -> bool:
    """Whether, in the glimpse, earlier columns explain no more than chance would."""
    gram, rows, width = design.glimpse.gram, len(design.glimpse.rows), design.width
    by_chance = (rows - np.arange(1, width)) / (rows - 1)
    off_centre = 1 - gram.lower[1:, 0].astype(float) ** 2  # the share that a column's mean leaves
    explained = 1 - gram.lower.diagonal()[1:] ** 2 / off_centre / by_chance  # adjusted R^2
    # The first term is half the error of a Hessian from a tenth of the rows; the second is noise.
    most = min(5 * width / design.height, 0.05) + 4 / rows
    return bool(explained.max() <= 0.5 and explained.mean() <= most)


def _has_mild_tails(objective: Objective) -> bool:
    """Whether a rare or far value moves its row's score too little to change the curvature."""
    design = objective.design
    if not _is_regular(objective):
        return False
    variance = _explained(objective) / np.prod(objective.class_totals / objective.total_weight)
    return bool(variance * design.tails.kurtoses.mean() < MILD * design.width)


def _explained(objective: Objective) -> float:
    """The share of two classes' variance that the columns explain in the glimpse, less chance's."""
    glimpse, gram = _glimpse_of(objective), objective.design.glimpse.gram
    y = glimpse.y - glimpse.y.mean()
    sums = glimpse.pull(y[:, None])
    share = np.vdot(sums, gram.solve(sums)) / (y @ y) if y.any() else np.inf
    return float(share - glimpse.design.width / len(y))


def _is_like(glimpse: Glimpse, mean_products: Array) -> bool:
    """Whether the rows spread no further in any direction than the glimpse's, but for chance.

    If outliers set the spread, the model would overstate the curvature and end a search too soon.
    """
    rows, direction = len(glimpse.rows), patternless(len(mean_products))[:, None]
    with np.errstate(all="ignore"):
        for _ in range(3):  # power iteration
            pulled = mean_products @ (direction / np.abs(direction).max())
            direction = rows * glimpse.gram.solve(pulled)
        excess = np.vdot(direction, mean_products @ direction) / np.vdot(direction, pulled)
    return bool(excess * (1 - (len(direction) / rows) ** 0.5) ** 2 < 2)


def _glimpse_of(objective: Objective) -> Objective:
    rows, sample, _ = objective.design.glimpse
    return objective.take(rows, design=sample)


def _sample_of(objective: Objective) -> Objective:
    """More rows than the glimpse's, which cost less for needing no Gram matrix."""
    design = objective.design
    if design.sample_size <= len(design.glimpse.rows):
        return _glimpse_of(objective)
    return objective.take(spread_rows(design.height, design.sample_size))
