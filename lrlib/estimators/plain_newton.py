"""Newton's method with no safeguards: on a small table they would cost more than the steps."""

from functools import reduce

import numpy as np
from scipy.linalg import lapack

from ..maths.checks import Array
from ..maths.objective import curvature, residual
from .blocks import slices
from .design import COPIED_CELLS, Design
from .factor import Factor, Guess
from .objective import Objective

MOST_STEPS = 20
SCALED_CELLS = 70_000  # at a time: more would leave the cache, and need fresh memory
# Past these, Hessians cost too much to be computed so often, and samples of the rows do better.
MOST_ROWS, MOST_COLUMNS = 10_000, 64
STRETCHED_COLUMNS = 20  # with fewer, a Hessian costs no more than a look along the step


def plain_newton(objective: Objective, precision: float) -> Guess | None:
    """A guess at the minimum for two classes. None if the table is large.

    It stops if the steps go wild, and has a Hessian only if they died away.
    """
    design = objective.design
    if objective.classes > 2 or type(design) is not Design:
        return None
    if design.height > MOST_ROWS or design.width > MOST_COLUMNS or design.table.size > COPIED_CELLS:
        return None
    theta = objective.null_theta()[:, 0]
    Z, y, weighted = design.table, objective.y.astype(float), objective.weighted
    ridge, safe, last, is_fast = objective.ridge[:, 0], theta, np.inf, False

    with np.errstate(all="ignore"):
        rough = Z.astype(np.float32) if Z.size > 20_000 else Z
        for _ in range(MOST_STEPS):
            table = rough if last > 1 + precision else Z  # far from the minimum, few digits do
            scores = (table @ theta.astype(table.dtype)).astype(float, copy=False)
            gradient = weighted(residual(scores, y)).astype(table.dtype, copy=False) @ table
            if objective.is_penalised:
                gradient = gradient + ridge * theta
            if not is_fast:  # else the last Hessian still serves
                roots = np.sqrt(weighted(curvature(scores)), dtype=rough.dtype)
                H = _gram(rough, roots)
                if objective.is_penalised:
                    H = H + np.diag(ridge)
                factor, failed = lapack.dpotrf(H)
            step = lapack.dpotrs(factor, gradient)[0]
            decrement = step @ gradient
            if failed or not decrement < 10 * last:
                return Guess(safe[:, None])
            if len(theta) > STRETCHED_COLUMNS and decrement > 1:
                # Far from the minimum a Newton step falls short. Its slope at the end says how far.
                moves = rough @ step.astype(rough.dtype)
                left = weighted(residual(scores - moves, y)) @ moves + ridge * (theta - step) @ step
                step *= np.clip(1 + 2 * left / decrement, 0.5, 3)
            safe, theta = theta, theta - step
            # The next decrement should fall as much as this one did; more, after a new Hessian.
            fall = decrement / last if last < np.inf else 1
            if table is Z and decrement * min(fall if is_fast else fall**2, 1) < precision:
                guide = Factor(H)
                return Guess(theta[:, None], guide if guide.least_pivot > 1e-3 else None)
            last, is_fast = decrement, fall < 0.02 and Z is not rough
    return Guess(theta[:, None])


def _gram(Z: Array, roots: Array) -> Array:
    if Z.size > SCALED_CELLS:
        runs = slices(len(Z), SCALED_CELLS // Z.shape[1])
        return reduce(np.add, (_gram(Z[run], roots[run]) for run in runs))
    scaled = Z.T * roots
    return scaled @ scaled.T
