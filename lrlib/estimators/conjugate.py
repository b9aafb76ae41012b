"""Newton steps by conjugate gradients, for problems too wide for a Hessian."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import get_blas_funcs

from ..maths.checks import Array
from ..maths.multiclass import softmax
from ..maths.objective import curvature
from .factor import Diagonal
from .objective import Objective, Point
from .threads import each

MOST_PRODUCTS = 500
# With few rows for each column, most of the Hessian's eigenvalues are the penalty's own.
# A preconditioner that leans towards the penalty keeps them together.
LOSS_SHARE, SOFTMAX_SHARE = 0.3, 0.1


class ConjugateGradients:
    """Proposes steps that solve Newton's equations roughly, and better near the minimum."""

    guide, is_astray = None, False

    def __init__(self, objective: Objective, most_products: float) -> None:
        self.objective, self.products_left = objective, most_products
        # These cost several products, and weighting them by the curvature would save none.
        self.means, variances = objective.moments
        self.variances = np.vstack([1, variances[1:]])
        # A step needs few digits, but single precision also has a narrow range.
        sizes = np.append(objective.ridge[1:], objective.total_weight)
        is_in_range = np.all((sizes > 1e-8) & (sizes < 1e12)) and self.variances.max() < 1e12
        # Where the penalty is slight beside a row's weight, it would be lost in those digits.
        is_felt = sizes.min() > 1e-6 * objective.total_weight / objective.design.height
        self.rough = objective.design.rough if is_in_range and is_felt else None

    def step(self, point: Point, tolerance: float) -> Array | None:
        """The step to subtract from theta, or None once the products are used up."""
        objective, dtype = self.objective, np.float32 if self.rough else np.float64
        times_hessian, bend = self._curvature(point, dtype)
        spreads = bend * self.variances * (LOSS_SHARE if objective.classes == 2 else SOFTMAX_SHARE)
        if (most_left := self._most_left(point.gradient, spreads)) <= tolerance / 4:
            return np.zeros(objective.shape)
        preconditioner = Diagonal(self.means, spreads + objective.ridge, dtype)
        gradient: Array = point.gradient.astype(dtype)
        rest, step, direction = gradient.copy(), 0 * gradient, preconditioner.solve(gradient)
        size = float(np.vdot(rest, direction))
        # Solve to match the distance left; near the end, as far as the proof of it will need.
        goal = size * min(0.2, max(np.sqrt(size / point.value), 1e-6))
        if goal < 100 * tolerance < 100 * size:
            goal = min(goal, size * max(tolerance / 8 / most_left, 1e-8))
        else:
            goal = max(goal, min(size, tolerance) / 100)
        for count in range(MOST_PRODUCTS):
            if self.products_left < 1:
                return None
            self.products_left -= 1
            bent = times_hessian(direction)
            if not (bend := float(np.vdot(direction, bent))) > 0:
                break
            _add_multiple(step, size / bend, direction)
            _add_multiple(rest, -size / bend, bent)
            scaled = preconditioner.solve(rest)
            size, last = float(np.vdot(rest, scaled)), size
            if size <= goal and (
                np.vdot(step, gradient) > tolerance or self._most_left(rest, spreads) <= tolerance
            ):
                break
            direction = _add_multiple(scaled, size / last, direction)
            if count == MOST_PRODUCTS // 4:
                self.rough = None  # so slow a solve calls for every digit
        if objective.classes > 2:
            step -= step.mean(axis=1, keepdims=True)
        return step.astype(float)

    def heed_outliers(self) -> None:
        """Every product reads all the rows already."""

    def _most_left(self, rest: Array, spreads: Array) -> float:
        """The decrement that a residual could hide: twin columns have only the penalty's bend."""
        least = np.maximum(self.objective.ridge, 1e-8 * spreads)
        least[0] = spreads[0]
        return float(np.vdot(rest, Diagonal(self.means, least, np.float64).solve(rest)))

    def _curvature(self, point: Point, dtype: type) -> tuple[Callable[[Array], Array], float]:
        """The product of the Hessian there with a direction; and a class's total curvature."""
        objective, many = self.objective, self.objective.classes > 2
        design = self.rough or objective.design
        scores = objective.scores(point.theta) if point.scores is None else point.scores
        ridge: Array = objective.ridge.astype(dtype)

        runs = design.runs(scores.shape[1])
        shares: dict[int, Array] = {}
        bends: dict[int, Array] = {}

        def prepare(run: slice) -> float:
            own = softmax(scores[run]) if many else curvature(scores[run])
            own[own < 1e-20] = 0  # products of tinier numbers are very slow
            heavy = own if objective.weights is None else own * objective.weights[run, None]
            shares[run.start], bends[run.start] = (
                a.astype(dtype, copy=False) for a in (own, heavy)
            )
            return (heavy * (1 - own) if many else heavy).sum() / own.shape[1]

        def bend_moves(moves: Array, run: slice) -> Array:
            if many:
                moves -= np.einsum("ik,ik->i", shares[run.start], moves)[:, None]
            moves *= bends[run.start]
            return moves

        def times_hessian(direction: Array) -> Array:
            bent = design.sweep(runs, bend_moves, direction)
            bent += ridge * direction
            return bent

        return times_hessian, sum(each(prepare, runs))


def _add_multiple(target: Array, factor: float, other: Array) -> Array:
    """target += factor * other, in one reading where BLAS can do it."""
    if target.flags.c_contiguous and other.flags.c_contiguous:
        get_blas_funcs("axpy", [target])(other.ravel(), target.ravel(), a=factor)
    else:
        target += factor * other
    return target
