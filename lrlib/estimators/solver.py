"""The minimum of an objective: the one solver behind every logistic fit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from .conjugate import ConjugateGradients
from .factor import Factor, Guess, Guide
from .gaussian_starts import correlated_guess, scatter_guess, uncorrelated_guess
from .line_search import line_search, outliers_along
from .objective import Objective, Point
from .plain_newton import plain_newton
from .quasi_newton import QuasiNewton, affordable_share, hessian_time, pass_time, suits_hessian
from .sparse_design import SparseDesign
from .stopping import CLOSE, EXACT, Progress

MOST_STEPS = 1000


class Search(NamedTuple):
    """The last point evaluated, the step that remains from it, and the Hessian last used."""

    point: Point
    step: Array
    converged: bool
    guide: Guide | None = None

    @property
    def theta(self) -> Array:
        """The best estimate of the minimum."""
        return self.point.theta - self.step

    @property
    def value(self) -> float:
        """The objective there."""
        return self.point.value - float(np.vdot(self.step, self.point.gradient)) / 2


def minimise(
    objective: Objective,
    precision: float,
    guess: Guess | None = None,
    stop: Callable[[Point, Array], bool] | None = None,
) -> Search:
    """Descend until the decrement is below `precision`, or `stop(point, step)` holds."""
    theta, guide = guess or first_guess(objective, precision)
    point = objective.at(theta)
    is_spoilt = not point.value <= 1.01 * objective.null_value()  # worse than no guess at all
    if is_spoilt:
        point, guide = objective.at(objective.null_theta()), None
    method = _first_method(objective, guide)
    if is_spoilt and outliers_along(objective, theta):
        method.heed_outliers()
    progress = Progress(objective, precision)
    for _ in range(MOST_STEPS):
        while (step := method.step(point, progress.tolerance(point))) is None:
            method = (
                QuasiNewton(objective)
                if suits_hessian(objective)
                else ConjugateGradients(objective, np.inf)
            )
        if stop and stop(point, step):
            return Search(point, 0 * step, False, method.guide)
        decrement = float(np.vdot(step, point.gradient))
        is_finished = progress.is_finished(point, abs(decrement))
        if is_finished and progress.precision == CLOSE and method.is_astray:
            # While an outlier loses its curvature the decrement dips falsely, but never this far.
            progress = Progress(objective, EXACT)
        elif is_finished:
            # The last step is taken unchecked, so it must be short. Where every row has lost
            # its curvature, rounding alone can propose a leap.
            is_safe = objective.is_tame and np.abs(step).max() < 0.1
            return Search(point, step if is_safe else 0 * point.theta, True, method.guide)
        at = partial(objective.at, keep_scores=isinstance(method, ConjugateGradients))
        if progress.is_stuck or not (landing := line_search(objective, at, point, step)):
            return Search(point, 0 * step, progress.could_be_rounding(point, abs(decrement)))
        point = landing.point
        if landing.is_at_wall:
            method.heed_outliers()
    return Search(point, 0 * point.theta, False)


def _first_method(objective: Objective, guide: Guide | None) -> QuasiNewton | ConjugateGradients:
    if guide or not (products := _products_before_a_hessian(objective)):
        return QuasiNewton(objective, guide)
    return ConjugateGradients(objective, products)


def _products_before_a_hessian(objective: Objective) -> float:
    """Where Hessians are dear, do without them until that has cost as much as a few would."""
    if not objective.is_penalised:
        return 0
    if not suits_hessian(objective):
        return np.inf
    design = objective.design
    price = hessian_time(objective, min(affordable_share(objective, 0), 1)) / pass_time(objective)
    # Many dense rows for each column make a sample's Hessian good enough to pay at once.
    is_tall = design.height >= 3 * objective.size and not isinstance(design, SparseDesign)
    return 4 * price if price > 5 and (objective.classes > 2 or not is_tall) else 0


def first_guess(objective: Objective, precision: float) -> Guess:
    """The best start that comes cheaply. A poor one costs only time."""
    return (
        scatter_guess(objective)
        or uncorrelated_guess(objective)
        or plain_newton(objective, precision)
        or _guess_from_a_sample(objective)
        or correlated_guess(objective)
        or Guess(objective.null_theta())
    )


def _guess_from_a_sample(objective: Objective, is_sample: bool = False) -> Guess | None:
    """The minimum for a tenth of the rows, and its Hessian."""
    height = objective.design.height
    if not objective.has_rows_to_spare:
        return None
    if isinstance(objective.design, SparseDesign) and _products_before_a_hessian(objective):
        return None
    # Few parameters need few rows, and a tenth would weigh on a narrow table's memory.
    rows, chances = objective.sample_rows(min(height // 10, 20_000 * objective.size))
    sample = objective.take(rows, 1 / chances)
    if not sample.class_totals.all():
        return None
    # A weak prior keeps the sample's fit finite, even if the sample is separated.
    mean_weight = objective.total_weight / height
    ridge = np.maximum(objective.ridge, mean_weight / 2)
    ridge[0] = 0
    sample = sample.penalised(ridge)
    start = _guess_from_a_sample(sample, is_sample=True) or Guess(sample.null_theta())
    # The sample is no nearer than this in any case. `tolerance_at` allows for light weights.
    search = minimise(sample, 5 * objective.size * max(mean_weight, 500 / height), start)
    if not suits_hessian(objective):
        return Guess(search.theta)

    def factor_under(penalty: Array) -> Factor:
        method = QuasiNewton(sample.penalised(penalty))
        method.share = affordable_share(sample, pass_time(objective))
        return method.renew(search.theta, 0 * search.theta)

    factor = factor_under(ridge)
    if not is_sample:
        factor.note_added(np.broadcast_to(ridge - objective.ridge, objective.shape))
    if factor.is_damped and objective.is_penalised:  # dependent columns, most likely
        factor = factor_under(objective.ridge)
    return Guess(search.theta, factor)
