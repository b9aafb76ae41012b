"""Which fit a problem gets: penalised, maximum likelihood, or the one for separated data."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..maths.checks import Array
from .covariance import Covariance
from .factor import Factor, Guess
from .floors import Ending, RowFloor
from .objective import Objective
from .plain_newton import plain_newton
from .problem import Problem
from .proofs import Witness, maximum_or_witness, proved_maximum
from .redundancy import Basis
from .separation import Separation, SeparationError, described
from .short_search import is_short, short_search
from .solver import Search, minimise
from .sparse_search import sparse_search
from .stopping import precision_for

PRIOR_SD = 2.5


@dataclass(frozen=True)
class Fit:
    """One fitted objective. theta is in the design's units."""

    theta: Array
    log_likelihood: float
    converged: bool
    covariance: Covariance | None = None
    redundant: dict[int, tuple[int, ...]] = field(default_factory=dict)
    separation: Separation | None = None


def penalised_search(
    problem: Problem, objective: Objective, l2: Any, start: Guess | None = None
) -> Search:
    """The minimum with l2 / 2 times the squared weights, in the user's units, added."""
    return _penalised_minimum(objective.penalised(problem.units.ridge(l2)), start)


def _penalised_minimum(objective: Objective, start: Guess | None = None) -> Search:
    if ending := _search_to_a_floor(objective, start):
        if ending.point:
            return Search(ending.point, 0 * ending.theta, True)
        start = Guess(ending.theta)
    return minimise(objective, precision_for(objective), start)


def _search_to_a_floor(objective: Objective, start: Guess | None = None) -> Ending | None:
    """A search by cheap steps, if one suits the table."""
    if is_short(objective) and not (start and start.guide):
        return short_search(objective, start.theta if start else None)
    return None if start else sparse_search(objective)


def penalised_fit(problem: Problem, search: Search, l2: float) -> Fit:
    """What a penalised search found."""
    theta = search.theta
    penalty = float(np.vdot(problem.units.ridge(l2) * theta, theta)) / 2
    return Fit(theta, penalty - search.value, search.converged)


def unpenalised_fit(problem: Problem, objective: Objective, labels: list[Any], strict: bool) -> Fit:
    """The maximum-likelihood fit. If there is none: an error when strict, else a MAP fit."""
    start = _maximum_or_guess(problem, objective)
    if isinstance(start, Search):
        return _fit_at_maximum(problem, objective, start, Basis(objective.design, None, {}))
    independent = problem.independent(objective)
    if start and independent is not objective:
        start = Guess(problem.basis.narrow(start.theta)) if is_short(objective) else None
    found = maximum_or_witness(independent, start)
    if isinstance(found, Witness):
        separation = described(problem, objective, found, labels)
        if strict:
            raise SeparationError(
                f"{separation} Larger weights always fit better, so the maximum-likelihood fit "
                "that l2=0 asks for does not exist. Set l2 above 0, or to None for a weak prior; "
                "or drop a column that gives the answer away, or merge rare categories."
            )
        return _fit_with_weak_prior(problem, objective, separation)
    return _fit_at_maximum(problem, independent, found, problem.basis)


def _maximum_or_guess(problem: Problem, objective: Objective) -> Search | Guess | None:
    """Search before the rank is known: if that ends on a sound Hessian, no column is redundant."""
    if ending := _search_to_a_floor(objective):
        theta, point, floor = ending
        if point and isinstance(floor, RowFloor) and problem.is_clear(floor.factor):
            is_proved = floor.shows_overlap(point.gradient)
            return Search(point, 0 * theta, True) if is_proved else Guess(theta)
        return Guess(theta)
    if objective.design.is_worth_sampling:
        return None
    guess = plain_newton(objective, 10 * precision_for(objective))
    if guess and isinstance(guess.guide, Factor) and problem.is_clear(guess.guide):
        return proved_maximum(objective, guess.theta) or guess
    return guess


def _fit_at_maximum(problem: Problem, objective: Objective, found: Search, basis: Basis) -> Fit:
    errors = Covariance(objective, found, basis.mixture, problem.units) if found.converged else None
    return Fit(basis.expand(found.theta), -found.value, found.converged, errors, basis.redundant)


def _fit_with_weak_prior(problem: Problem, objective: Objective, separation: Separation) -> Fit:
    variances = objective.moments[1]
    ridge = np.where(variances > 0, variances, 1) / PRIOR_SD**2
    constant = [j + 1 for j, parts in problem.basis.redundant.items() if not parts]
    ridge[constant], ridge[0] = objective.total_weight, 0
    penalised = objective.penalised(ridge)
    search = _penalised_minimum(penalised)
    theta = search.theta
    theta[constant] = 0
    log_likelihood = penalised.penalty(theta) - search.value
    return Fit(theta, log_likelihood, search.converged, None, problem.basis.redundant, separation)
