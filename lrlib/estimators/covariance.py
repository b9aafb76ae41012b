"""Standard errors, from the Hessian at the maximum of the likelihood."""

from typing import Any

import numpy as np

from ..maths.checks import Array
from .factor import Factor
from .hessian import hessian
from .objective import Objective
from .rebasing import ILL_CONDITIONED, rebased
from .solver import Search
from .threads import own_threads
from .units import Units


class Covariance:
    """The spread of a maximum-likelihood theta.

    The exact Hessian can cost as much as the fit. Unless the fit left one, it waits until it
    is asked for, or pickled. Until then this object refers to X, or to a small X's copy.
    """

    def __init__(
        self, objective: Objective, search: Search, mixture: Array | None, units: Units
    ) -> None:
        self._mixture, self._units, self._shape = mixture, units, objective.shape
        self._factor = search.guide if isinstance(search.guide, Factor) else None
        self._waiting = None if self._factor else (objective.view(slice(None)), search)
        self._errors: Array | None = None

    def standard_errors(self) -> Array:
        """Shape (n + 1, 1) for two classes; (n + 1, K - 1), against the first, for more."""
        self._settle()
        if self._errors is None:
            raise ValueError(
                "X or sample_weight was changed in place after the fit, and the standard errors "
                "of a large table are worked out from them on first use. Fit again."
            )
        return self._errors

    def __getstate__(self) -> dict[str, Any]:
        self._settle()
        return vars(self)

    def _settle(self) -> None:
        if self._waiting:
            objective, search = self._waiting
            with own_threads():
                value = objective.at(search.point.theta).value
                if abs(value - search.point.value) <= 1e-11 * value:
                    self._factor = self._sound_factor(objective, search.theta)
        if self._factor:
            self._errors = self._errors_from(self._factor)
        self._waiting = self._factor = None

    def _sound_factor(self, objective: Objective, theta: Array) -> Factor:
        """The Hessian's factor, on better columns if it would lose its digits on these."""
        factor = Factor(hessian(objective, theta))
        if factor.least_eigenvalue > ILL_CONDITIONED or not (better := rebased(objective, theta)):
            return factor
        self._mixture = better.mixture if self._mixture is None else self._mixture @ better.mixture
        return Factor(hessian(better.objective, better.theta))

    def _errors_from(self, factor: Factor) -> Array:
        width, columns = self._shape
        roots = factor.inverse_root().reshape(columns, width, -1)
        errors = []
        for root in roots[1:] - roots[0] if columns > 1 else roots:
            raw = self._units.to_user(root if self._mixture is None else self._mixture @ root)
            errors.append(np.hypot.reduce(raw, axis=1) if factor.least_pivot > 0 else 0 * raw[:, 0])
        # A redundant column was never estimated.
        return np.where(np.array(errors) > 0, errors, np.nan).T
