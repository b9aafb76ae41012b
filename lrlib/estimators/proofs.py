"""Seek the maximum likelihood, and prove either that it exists or that it does not."""

import numpy as np

from ..maths.checks import Array
from .factor import Guess
from .linear_programme import TIE
from .objective import Objective, Point
from .overlap import overlap_by_newton, some_rows_overlap
from .rebasing import rebased
from .solver import Search, minimise
from .stopping import CLOSE, EXACT, precision_for
from .witness import Witness, witness_anywhere, witness_near


def maximum_or_witness(objective: Objective, guess: Guess | None = None) -> Search | Witness:
    """The minimum of an unpenalised objective with independent columns, or why it has none.

    The result's `guide` is the exact Hessian at the minimum, or None.
    """
    is_whole = not objective.design.is_worth_sampling
    # A proof on the whole table brings the Hessian that gives the last digits.
    precision = CLOSE if is_whole else precision_for(objective)
    # A row on the wrong side loses at least log 2, so a smaller total leaves none there.
    perfect = 0.6 * objective.least_weight

    def is_perfect(point: Point, step: Array | None = None) -> bool:
        return point.value < perfect

    def is_perfect_or_adrift(point: Point, step: Array) -> bool:
        is_level = abs(np.vdot(step, point.gradient)) < TIE * point.value
        length = np.abs(step).max()
        if objective.design.blur is None:
            return is_perfect(point) or bool(is_level and length > 0.2)
        # A blurred column may lie in one row: short steps drift, and rounding proposes leaps.
        return is_perfect(point) or bool(is_level or length > 1000)

    search = minimise(objective, precision, guess, is_perfect_or_adrift)
    if not (search.converged or is_perfect(search.point)):
        # Long steps that gain nothing are the mark of separation, and slow to follow to the end.
        if witness := witness_near(objective, search.theta):
            return witness
        search = minimise(objective, precision, Guess(search.theta, search.guide), is_perfect)
    if is_perfect(search.point):
        return Witness(search.point.theta, objective.margins(search.point.theta, lambda m: m > 0))
    if search.converged:
        if not is_whole and some_rows_overlap(objective, search.point, search.step):
            return search._replace(guide=None)
        if proved := proved_maximum(objective, search.theta):
            return proved
    return (
        witness_near(objective, search.theta)
        or _maximum_on_better_columns(objective, search.theta)
        or _maximum_or_programme(objective, search.theta)
    )


def _maximum_or_programme(objective: Objective, theta: Array) -> Search | Witness:
    """The last digits may yet give a proof, and cost far less than the linear programme."""
    search = minimise(objective, EXACT, Guess(theta))._replace(guide=None)
    proved = proved_maximum(objective, search.theta) if search.converged else None
    return proved or witness_anywhere(objective) or search


def _maximum_on_better_columns(objective: Objective, theta: Array) -> Search | None:
    """The minimum, if only the Hessian's poor condition stood in the way of its proof."""
    if not (better := rebased(objective, theta)):
        return None
    search = minimise(better.objective, EXACT, Guess(better.theta))
    if not (search.converged and some_rows_overlap(better.objective, search.point, search.step)):
        return None
    theta = better.mixture @ search.theta
    return Search(objective.at(theta), 0 * theta, True)


def proved_maximum(objective: Objective, theta: Array) -> Search | None:
    """The minimum, if theta is near enough for a Newton step to prove that there is one."""
    point, precision = objective.at(theta), precision_for(objective)
    if not (proof := overlap_by_newton(objective, point)):
        return None
    factor, step = proof
    decrement = np.vdot(step, point.gradient) / min(1, point.value)
    if decrement < 100 * EXACT:
        return Search(point, step, True, factor)
    if decrement < precision:  # near enough for theta, but not for the standard errors' digits
        return Search(point, step, True)
    return minimise(objective, precision, Guess(theta - step, factor))._replace(guide=None)
