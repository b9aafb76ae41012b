"""Newton steps from a Hessian that is computed seldom, and corrected in between (L-BFGS)."""

import math
from collections import deque

import numpy as np

from ..maths.checks import Array
from .factor import Factor, Guide
from .gaussian_model import GaussianModel
from .hessian import hessian
from .objective import Objective, Point
from .two_class_model import TwoClassModel

ROWS_PER_PARAMETER = 12  # the first sample; its Hessian is then right to about a third
LONGEST_STEP = 5  # for a parameter whose rows have lost their curvature
# Added to the unit diagonal of the first few softmax Hessians, which an overshoot can leave
# singular. It cannot stay: it would hold back the search along a separating direction.
FLOOR, FLOORED_HESSIANS = 1e-4, 8


def pass_time(objective: Objective) -> float:
    """The time of one pass, counted in numbers read. Only ratios of these times matter."""
    design, columns = objective.design, objective.shape[1]
    return 60_000 + design.height * (design.row_cells * (1 + columns / 5) + 25 * columns)


def hessian_time(objective: Objective, share: float) -> float:
    """The time of one Hessian from that share of the rows, with its factor."""
    design, pairs = objective.design, math.comb(objective.classes, 2)
    per_pair = 40_000 + design.height * (10 + share * design.gram_cells) + 10 * design.width**2
    return pairs * per_pair + objective.size**2 * (10 + objective.size / 80)


def affordable_share(objective: Objective, time: float) -> float:
    """The share of the rows whose Gram matrices take that time; more if that is too few."""
    pairs, design = math.comb(objective.classes, 2), objective.design
    rows = max(time / design.gram_cells, ROWS_PER_PARAMETER * objective.size)
    return rows / pairs / design.height


def suits_hessian(objective: Objective) -> bool:
    """Whether a Hessian is affordable, or needed in any case for the proofs."""
    if not objective.is_penalised:
        return True
    return objective.size <= 4000 and hessian_time(objective, 0) < 200 * pass_time(objective)


def hessian_pays(decrements: list[float], tolerance: float, price: float) -> bool:
    """Whether a descent, since its last Hessian, is so slow that `price` passes would repay."""
    recent, age = decrements[-3:], len(decrements) - 1
    digits_per_pass = math.log10(recent[0] / recent[-1]) / (len(recent) - 1)
    passes_left = math.log10(recent[-1] / tolerance) / max(digits_per_pass, 1e-3)
    return age >= price / 2 and passes_left > 1.5 * price + 4


class QuasiNewton:
    """Proposes steps, and buys a new Hessian when that should save more than it costs."""

    def __init__(self, objective: Objective, guide: Guide | None = None) -> None:
        self.objective, self.guide = objective, guide
        self.memory: deque[tuple[Array, Array, float]] = deque(maxlen=20)
        self.decrements: list[float] = []
        self.scale = 1.0
        self.last: Point | None = None
        self.proposed: Array = np.zeros(objective.shape)
        self.overshot = self.has_outliers = False
        self.renewals, self.longest_step = 0, float(LONGEST_STEP)
        weight = objective.total_weight
        is_rough = objective.design.height * objective.size > 20_000 and 1e-6 < weight < 1e15
        self.dtype: type = np.float32 if is_rough else np.float64
        self.pass_time = pass_time(objective)
        # If a Hessian that was handed over proves poor, the next must be a good deal better.
        self.share = affordable_share(objective, self.pass_time * (1 if guide is None else 3))
        # Of many classes, most rows add next to nothing to most pairs: drawing pays for longer.
        self.most_share = 3 if objective.classes > 2 and self.share < 0.5 else 0.5

    @property
    def is_astray(self) -> bool:
        """Whether the search has met outliers, or needed more Hessians than ordinary data do."""
        return self.has_outliers or self.renewals > 4

    def step(self, point: Point, tolerance: float) -> Array | None:
        """The step to subtract from theta, or None if it calls for a Hessian that is too large."""
        self._remember(point)
        if self.guide is not None:
            step = self._corrected_step(self.guide, point.gradient)
            if not self.decrements:
                step = self._with_curvature_at_its_end(point, step)
            self.decrements.append(float(np.vdot(step, point.gradient)))
        if self.guide is None or self._is_worth_renewing(tolerance):
            if not suits_hessian(self.objective):
                return None
            step = self.renew(point.theta, point.gradient).solve(point.gradient)
            self.decrements = [float(np.vdot(step, point.gradient))]
        self.proposed = step
        return step

    def heed_outliers(self) -> None:
        """Take the next Hessian at once, and from all rows: a sample would miss them."""
        self.guide, self.share = None, max(self.share, self.most_share)
        self.overshot = self.has_outliers = True

    def renew(self, theta: Array, gradient: Array) -> Factor:
        """Compute the Hessian afresh, from more rows than last time."""
        self.memory.clear()
        self.scale = 1.0
        share, floor = self.share if self.share < self.most_share else None, 0.0
        self.share *= 1.5
        least = np.abs(gradient.T.ravel()) / self.longest_step
        least += 1e-40 * self.objective.total_weight  # or a later gradient could overflow
        # Rows far from the boundary have no curvature, so nothing else would limit the step.
        is_far = min(self.decrements[-1:] or [0]) > 1e-3
        self.overshot &= not isinstance(self.guide, GaussianModel)
        damping = np.median(least) if self.overshot and is_far else 0
        is_floored = is_far and self.objective.classes > 2 and self.renewals < FLOORED_HESSIANS
        rough_floor = FLOOR if is_floored else 0
        self.renewals += 1
        self.guide = None  # make room for the new one
        while True:
            with np.errstate(over="ignore", invalid="ignore"):
                H = hessian(self.objective, theta, share, self.dtype)
                diagonal = H.reshape(-1)[:: len(H) + 1]
                is_held = self.is_astray and (diagonal < least).any()
                np.maximum(diagonal + damping, least, out=diagonal)
                is_rough = self.dtype is np.float32
                self.guide = factor = Factor(H, rough_floor if is_rough else floor)
            if factor.least_pivot > (1e-5 if is_rough else 0):
                added = damping + rough_floor * is_rough * factor.diagonal
                factor.note_added(added.reshape(-1, len(theta)).T)
                # A column whose scale an outlier has set needs a weight far out of the ordinary.
                self.longest_step = 4 * self.longest_step if is_held else LONGEST_STEP
                return factor
            # Too few digits, or too few rows, or a direction in which the objective is flat.
            if is_rough:
                self.dtype = np.float64
            elif share:
                self.share = 4 * share
                share = self.share if self.share < self.most_share else None
            elif (floor := max(100 * floor, 1e-14)) > 1:
                raise ValueError("A column of X spans too many powers of ten. Take its logarithm.")

    def _with_curvature_at_its_end(self, point: Point, step: Array) -> Array:
        """A first step mends theta's length: unless tiny, it changes every row's curvature."""
        is_modest = 1e-7 * point.value < np.vdot(step, point.gradient) < point.value / 10
        if not (isinstance(self.guide, TwoClassModel) and is_modest):
            return step
        self.guide = self.guide.at(point.theta - step)
        return (step + self.guide.solve(point.gradient)) / 2

    def _remember(self, point: Point) -> None:
        if self.last is not None and (guide := self.guide):
            moved, change = point.theta - self.last.theta, point.gradient - self.last.gradient
            self.overshot |= np.vdot(moved, moved) < 0.05 * np.vdot(self.proposed, self.proposed)
            if (bend := float(np.vdot(moved, change))) > 0:
                self.memory.append((moved, change, bend))
                # Match the Hessian's scale to the steps; one step alone is a noisy measure.
                scale = bend / np.vdot(change, guide.solve(change))
                self.scale = np.sqrt(abs(scale * self.scale))
        self.last = point

    def _corrected_step(self, guide: Guide, gradient: Array) -> Array:
        amounts = []
        for moved, change, bend in reversed(self.memory):
            amounts.append(np.vdot(moved, gradient) / bend)
            gradient = gradient - amounts[-1] * change
        step = self.scale * guide.solve(gradient)
        for (moved, change, bend), amount in zip(self.memory, reversed(amounts), strict=True):
            step += (amount - np.vdot(change, step) / bend) * moved
        return step

    def _is_worth_renewing(self, tolerance: float) -> bool:
        recent, age = self.decrements[-3:], len(self.decrements) - 1
        if 0 <= recent[-1] <= tolerance:
            # Damping would understate the distance left, and so would curvature that has gone.
            is_unruly = self.overshot or self.renewals > 2
            is_stale = is_unruly and self.decrements[0] > 1e4 * tolerance
            return is_stale or (isinstance(self.guide, Factor) and self.guide.is_damped)
        if age == 0:
            return False
        if min(recent) <= 0:
            return True
        if isinstance(self.guide, GaussianModel) and (self.overshot or age < 6):
            return self.overshot  # the first steps are slow even with the true Hessian
        price = hessian_time(self.objective, min(self.share, 1)) / self.pass_time
        return hessian_pays(self.decrements, tolerance, price)
