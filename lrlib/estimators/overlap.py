"""Prove that the classes overlap, so that the likelihood has a maximum.

The gradient is a sum of signed rows, each weighted by its probability of a wrong class. If
those probabilities can be nudged until the sum is 0, and stay positive, then no direction
separates the rows. Each proof finds such a nudge and checks that it is under half the room.
"""

import numpy as np

from ..maths.checks import Array
from ..maths.multiclass import softmax
from ..maths.objective import residual
from .factor import Factor
from .hessian import hessian
from .objective import Objective, Point
from .sampling import draw

LEAST_EIGENVALUE = 1e-11
LEAST_SLACK = 1e-11  # of the total weight


def least_slack(objective: Objective) -> float:
    """Less could be lost in the gradient's rounding, or in the columns' own."""
    return objective.total_weight * max(LEAST_SLACK, _blur(objective) / objective.design.height)


def _blur(objective: Objective) -> float:
    """A generous bound on the rounding in the design's values."""
    return 0.0 if objective.design.blur is None else 100 * float(objective.design.blur.max())


def overlap_by_newton(rows: Objective, point: Point) -> tuple[Factor, Array] | None:
    """The Hessian of some rows and the Newton step, if that step is such a nudge.

    To first order it cancels the gradient. If no score moves by 1, no probability reaches 0.
    """
    with np.errstate(over="ignore", invalid="ignore"):  # where no curvature is left
        factor = Factor(hessian(rows, point.theta))
    flattest = min(1, factor.diagonal.min() * rows.design.height / rows.total_weight)
    flattest *= factor.least_eigenvalue
    if flattest < max(LEAST_EIGENVALUE, _blur(rows) ** 2 * rows.design.height / 100):
        return None
    steps = [factor.solve(point.gradient)]
    # Rounding alone can balance rows that are all but certain, so the proof must not need them.
    if flattest < least_slack(rows) / rows.total_weight * rows.design.height**2:
        steps.append(factor.solve(_gradient_of_sure_rows(rows, point.theta)))
    return (factor, steps[0]) if all(_largest_move(rows, step) < 0.5 for step in steps) else None


def _largest_move(rows: Objective, step: Array) -> float:
    """The most that a step changes any row's score, or the gap between two of its scores."""

    def of_block(moves: Array) -> Array:
        return (np.abs(moves) if rows.classes == 2 else np.ptp(moves, axis=1)).max()[None]

    return float(rows.scores(step, of_block).max())


def _gradient_of_sure_rows(rows: Objective, theta: Array) -> Array:
    least = least_slack(rows)

    def of_scores(scores: Array, run: slice) -> Array:
        y = rows.y[run]
        errors = residual(scores, y[:, None]) if rows.classes == 2 else softmax(scores)
        if rows.weights is not None:
            errors *= rows.weights[run, None]
        errors[np.abs(errors) > least] = 0
        if rows.classes > 2:
            errors[np.arange(len(y)), y] -= errors.sum(axis=1)
        return errors

    return rows.design.sweep(rows.runs, of_scores, theta)


def _glimpse_overlaps(objective: Objective, point: Point) -> bool:
    rows, glimpsed, factor = objective.design.glimpse
    sample = objective.take(rows, design=glimpsed)
    slack = sample.slack(point.theta)
    is_felt = slack.min() > least_slack(objective)
    return is_felt and has_room(sample, factor, point.gradient, np.ones(1), slack)


def some_rows_overlap(objective: Objective, point: Point, step: Array) -> bool:
    """Try a few rows, which spares a whole Hessian: first any, then those most in doubt."""
    design, least = objective.design, least_slack(objective)
    if _glimpse_overlaps(objective, point):
        return True
    # On a wide table, the smaller gradient at the end of the step costs less than other rows.
    if design.height < design.width**2 / 20 and step.any():
        point = objective.at(point.theta - step)
        if _glimpse_overlaps(objective, point):
            return True
    dtype = np.float32 if design.glimpse.gram.least_eigenvalue > 3e-4 else np.float64
    size = max((2 if design.is_even else 20) * design.width, 500)
    while 2 * size < design.height:
        pooled = objective.sample_rows(6 * size)[0] if 12 * size < design.height else slice(None)
        pool = objective.view(pooled)
        # Rare categories must be among the rows, however many others are more in doubt.
        rarity = 1.0 if design.leverages is None else design.leverages[pooled]
        slack = pool.slack(point.theta)
        chosen = draw(slack * rarity, size)[0]
        if (chosen := chosen[slack[chosen] > least]).size:
            sample, slack = pool.view(chosen), slack[chosen]
            shares = slack / slack.max()
            with np.errstate(over="ignore", invalid="ignore"):
                factor = Factor(sample.design.gram(shares, None, dtype))
            if has_room(sample, factor, point.gradient, shares, slack):
                return True
        # A row may be in doubt between two classes and sure about the others.
        if objective.classes > 2 and 2 * (size := max(size, 2 * objective.size)) < design.height:
            pool = objective.view(objective.sample_rows(min(10 * size, design.height))[0])
            doubt = pool.scores(point.theta, lambda scores: 1 - softmax(scores).max(axis=1))
            if overlap_by_newton(pool.view(draw(doubt, size)[0]), point):
                return True
        size *= 8
    return False


def has_room(rows: Objective, gram: Factor, gradient: Array, shares: Array, slack: Array) -> bool:
    """Whether the least nudge that cancels the gradient is under half of every row's slack.

    The rows take it in proportion to the shares, which also weight their Gram matrix.
    One small matrix thus serves all the classes.
    """
    rounding = 4 * np.finfo(gram.lower.dtype).eps * rows.design.width**0.5
    if not gram.least_eigenvalue > max(10 * rounding, LEAST_EIGENVALUE):
        return False
    step = gram.solve_each(gradient)
    nudges = shares * np.abs(rows.scores(step)).max(axis=1)
    errors = rounding / gram.least_eigenvalue * np.sqrt(shares * abs(np.vdot(step, gradient)))
    return bool(np.all(nudges + errors < slack / 2))
