"""The search for two classes on a dense table with few rows for each column.

Single precision and a diagonal, or a Hessian once that will pay, take it near the minimum. One
gradient in double precision, under a floor for the Hessian, then proves that it is there.
"""

import numpy as np

from ..maths.checks import Array
from .dense_design import DenseDesign
from .design import NARROW_WIDTH, SMALL_CELLS, Design
from .floors import Ending, Floor, RidgeFloor, RowFloor
from .gaussian_starts import suits_diagonal
from .lazy_rows import LARGE_CELLS
from .objective import Objective
from .quasi_newton import hessian_pays, hessian_time, pass_time, suits_hessian
from .sampling import draw
from .stopping import CLOSE, tolerance_at
from .subspace import Subspace

MOST_STEPS = 200
MOST_ROWS = 15_000  # past this, a sample of the rows gives a better start
NEAR = 1e-4  # a decrement at which the curvatures have all but stopped changing
LOOSE = 3000  # a floor that overstates the decrement by more is stale, or shows a hidden direction


def is_short(objective: Objective) -> bool:
    """Whether this search suits the objective."""
    design = objective.design
    if objective.classes > 2 or type(design) not in (Design, DenseDesign):
        return False
    if design.width <= NARROW_WIDTH or design.table.size <= SMALL_CELLS:
        return False
    if not (objective.is_tame and 1e-6 < objective.total_weight < 1e12):
        return False
    if design.height < 8 * design.width:
        return True
    if design.height >= MOST_ROWS or design.table.size > LARGE_CELLS:
        return False
    # Uncorrelated columns need so few passes that a large copy would not repay.
    is_large = design.table.size > 1_500_000 and design.height >= 12 * design.width
    return not (is_large and suits_diagonal(objective))


def short_search(objective: Objective, theta: Array | None = None) -> Ending:
    """The minimum, or else a start for a more careful search."""
    with np.errstate(all="ignore"):
        return _ShortSearch(Subspace(objective, theta)).run()


class _ShortSearch:
    def __init__(self, space: Subspace) -> None:
        self.objective, self.space = space.objective, space
        self.decrements: list[float] = []  # since the last Hessian
        self.hessian: RowFloor | None = None
        self.floor: Floor | None = None
        self.hessian_price, self.tolerance, self.is_stalled = self._price(1), CLOSE, False

    def run(self) -> Ending:
        space, gradient = self.space, self.space.gradient()
        while space.steps < MOST_STEPS and self._step(gradient):
            if not (self._may_be_finished(gradient) and self.floor):
                gradient = space.gradient()
                continue
            point = space.exact_point()
            gradient = point.gradient
            if self.floor.proves(point):
                return Ending(point.theta, point, self.floor)
        return Ending(space.theta.copy())

    def _step(self, gradient: Array) -> bool:
        """Take one step. False if the search is lost, or the data are separated."""
        objective, space, decrements = self.objective, self.space, self.decrements
        pays = len(decrements) > 1 and hessian_pays(decrements, self.tolerance, self.hessian_price)
        if pays and suits_hessian(objective):
            self._renew_hessian()
        if self.hessian is None:
            diagonal = space.curvatures.sum() * objective.design.variances + objective.ridge
            direction = gradient / diagonal
            direction[0] = 0  # the intercept has its own direction, which centres the columns
        elif self.hessian.is_sound:
            direction = self.hessian.factor.solve(gradient)
        else:
            return False
        decrements.append(space.advance(gradient, direction))
        is_perfect = space.residuals @ space.residuals < objective.least_weight**2 / 4
        is_separated = is_perfect and not objective.is_penalised
        return decrements[-1] > 1e-12 * self.tolerance and not is_separated

    def _may_be_finished(self, gradient: Array) -> bool:
        """Whether the step just taken from this gradient has probably met the floor's bound."""
        *earlier, decrement = self.decrements[-2:]
        fall = decrement / earlier[0] if earlier else 1e-3
        if decrement * fall > NEAR:
            return False
        left = self.floor.most_left(gradient) if self.floor else np.inf
        if not left < LOOSE * decrement:
            self.floor = self._better_floor(gradient, decrement, fall)
            self.tolerance = tolerance_at(self.space.value(), CLOSE)
            left = self.floor.most_left(gradient)
        # Once single precision's noise holds the search up, every gradient must be exact.
        self.is_stalled |= decrement < self.tolerance / 10 and fall > 0.9
        return self.is_stalled or 1.5 * fall * left <= self.tolerance

    def _renew_hessian(self) -> RowFloor:
        self.hessian = RowFloor(self.space.watched(slice(None)))
        self.floor = self.floor and self.hessian
        self.decrements.clear()
        return self.hessian

    def _better_floor(self, gradient: Array, decrement: float, fall: float) -> Floor:
        """A lower floor costs less to lay, but more steps before its bound is met."""
        objective, space, design = self.objective, self.space, self.objective.design
        if self.hessian and self.hessian.drift() < 3:
            return self.hessian
        size = min(max(2 * design.width, design.height // 10), design.height)
        if objective.is_penalised:
            ridge = RidgeFloor(space.watched(slice(None)))
            excess = ridge.most_left(gradient) / decrement  # a sample's would be about 10
            is_cheaper = excess * min(fall, 0.9) ** self._price(size / design.height) < 10
            if (is_cheaper and excess < LOOSE / 3) or not suits_hessian(objective):
                return ridge
        # Columns that needed a Hessian may be too uneven for a sample.
        if size < design.height and not (self.floor or (self.hessian and self.hessian_price < 4)):
            sample = RowFloor(space.watched(draw(space.curvatures, size)[0]))
            if sample.is_sound:
                return sample
        return self._renew_hessian()

    def _price(self, share: float) -> float:
        """The time of a Hessian from that share of the rows, counted in steps."""
        return hessian_time(self.objective, share) / pass_time(self.objective)
