"""Columns can be independent in the table, yet nearly dependent in the rows that bear on the fit.

Powers of a variable are, when only a narrow range of it leaves the class in doubt.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from ..maths.multiclass import softmax
from ..maths.objective import curvature
from .factor import Factor
from .mixed_design import MixedDesign
from .objective import Objective

ILL_CONDITIONED = 1e-9  # the least eigenvalue of a Gram matrix with a unit diagonal
FLOOR = 1e-14  # added to that diagonal, so that no direction is stretched by more than 1e7


class Rebased(NamedTuple):
    """An objective on better columns, the same fit on them, and the matrix that leads back."""

    objective: Objective
    theta: Array
    mixture: Array


def rebased(objective: Objective, theta: Array) -> Rebased | None:
    """Columns that are uncorrelated in the rows in doubt; None if the present ones will do."""
    if objective.classes == 2:
        doubt = objective.scores(theta, curvature)[:, 0]
    else:
        doubt = 1 - objective.scores(theta, softmax).max(axis=1)
    if objective.weights is not None:
        doubt *= objective.weights
    with np.errstate(over="ignore", invalid="ignore"):
        gram = Factor(objective.design.gram(doubt), FLOOR)
    if not 0 < gram.least_eigenvalue < ILL_CONDITIONED:
        return None
    # Scaled so that the new columns have about the size of the intercept's in those rows.
    mixture = gram.inverse_root() / gram.scale[0]
    better = replace(objective, design=MixedDesign(objective.design, mixture))
    return Rebased(better, np.linalg.solve(mixture, theta), mixture)
