"""A user's X, y and weights, checked and put in the solver's terms."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..maths.checks import Array
from .dense_design import dense_design
from .design import COPIED_CELLS
from .extremes import HOPELESS, extreme_in, is_surely_tame
from .factor import Factor
from .inputs import as_classes, as_numeric_table, check_finite, check_size, column_name
from .lazy_rows import ChosenRows, frame_rows
from .objective import Objective
from .redundancy import Basis, basis_of, is_clear_in_single_precision
from .sparse_design import sparse_design
from .units import Units

MOST_PARAMETERS = 50_000_000
# Without a penalty, the separation test and the standard errors need the whole Hessian.
MOST_UNPENALISED_PARAMETERS = 8_000
MOST_UNPENALISED_SPARSE_COLUMNS = 2_000


@dataclass(frozen=True)
class Problem:
    """The rows of positive weight as an unpenalised objective, and the user's names for it."""

    objective: Objective
    units: Units
    classes: Array
    table: Any
    source: Any
    complaint: str | None = None  # of an extreme value, to be made if the fit fails

    @cached_property
    def basis(self) -> Basis:
        """The design without its redundant columns."""
        return basis_of(self.objective.design, self.units, self._rounding)

    def is_clear(self, hessian: Factor) -> bool:
        """Whether a Hessian for two classes shows that no column is redundant."""
        return is_clear_in_single_precision(hessian, self.units, self._rounding)

    @cached_property
    def _rounding(self) -> Array | float:
        if isinstance(self.source, pd.DataFrame):
            return np.array([0, *map(_rounding_of, self.source.dtypes)])
        return _rounding_of(getattr(self.source, "dtype", None))

    def arithmetic(self) -> AbstractContextManager[Any]:
        """With an extreme value, trial steps overflow. Where the fit ends is checked instead."""
        return np.errstate(all="ignore") if self.complaint else nullcontext()

    def column(self, number: int) -> Any:
        """A column's label in a DataFrame, or else its number."""
        return self.source.columns[number] if isinstance(self.source, pd.DataFrame) else number

    def against_rest(self, k: int) -> Objective:
        """The two-class objective of class k against all the others."""
        return replace(self.objective, y=(self.objective.y == k).view(np.int8), classes=2)

    def independent(self, objective: Objective) -> Objective:
        """The same objective on the columns of `basis`."""
        design = self.basis.design
        if design is objective.design:
            return objective
        return replace(objective, design=design, ridge=np.zeros((design.width, 1)))

    def check_testable(self, classes: int) -> None:
        """Refuse a problem too wide for the separation test."""
        columns = self.table.shape[1]
        if sparse.issparse(self.table) and columns > MOST_UNPENALISED_SPARSE_COLUMNS:
            excess = (
                f"{columns:,} sparse columns (the limit is {MOST_UNPENALISED_SPARSE_COLUMNS:,})"
            )
        elif (count := (columns + 1) * (classes - 1)) > MOST_UNPENALISED_PARAMETERS:
            excess = f"{count:,} parameters (the limit is {MOST_UNPENALISED_PARAMETERS:,})"
        else:
            return
        raise ValueError(
            f"Separation cannot be tested with {excess}, so a fit needs a penalty: "
            "set l2 above 0, as in LogisticRegression(l2=1)."
        )


def problem_of(X: Any, y: Any, sample_weight: Any) -> Problem:
    """Check the input, drop the rows of weight 0 and choose the units."""
    check_size(X)
    table: Any = frame_rows(X) or as_numeric_table(X, accept_sparse=True, finite=False)
    classes, labels, weights, kept = as_classes(y, sample_weight, table.shape[0])
    if (count := table.shape[1] * len(classes)) > MOST_PARAMETERS:
        raise ValueError(f"The model needs {count:,} weights; the limit is {MOST_PARAMETERS:,}.")
    if weights is not None and table.size <= COPIED_CELLS:
        weights = weights.copy()  # as a small X is: the standard errors may need them later
    if kept is not None:
        check_finite(X, table)
        is_large = not sparse.issparse(table) and len(kept) * table.shape[1] > COPIED_CELLS
        table = ChosenRows(table, kept) if is_large else table[kept]
    if sparse.issparse(table) and not table.has_canonical_format:
        table = table.copy()
        table.sum_duplicates()
    with np.errstate(all="ignore"):
        design, units = (
            sparse_design(table) if sparse.issparse(table) else dense_design(table, len(classes))
        )
        objective = Objective(design, labels, len(classes), weights, np.zeros((design.width, 1)))
        problem = Problem(objective, units, classes, table, X)
        return problem if is_surely_tame(objective) else _with_its_extreme(problem, kept)


def _with_its_extreme(problem: Problem, kept: Array | None) -> Problem:
    """Refuse a NaN, an infinity or a hopeless value; make ready for one that is only extreme."""
    if kept is None:
        check_finite(problem.source, problem.table)
    if not (extreme := extreme_in(problem.objective)):
        return problem
    row = extreme.row if kept is None else kept[extreme.row]
    complaint = (
        f"The value in row {row}, column {column_name(problem.source, extreme.column)} is "
        f"{extreme.distance:.0e} typical spreads from the rest, so rounding swamps the fit. "
        "If it is a code for 'missing', drop the row; if not, take the column's logarithm."
    )
    if not extreme.distance < HOPELESS:
        raise ValueError(complaint)
    return replace(
        problem, objective=replace(problem.objective, is_tame=False), complaint=complaint
    )


def _rounding_of(dtype: Any) -> float:
    """The relative error with which a column of this type holds a number."""
    dtype = getattr(dtype, "subtype", dtype)  # of a pandas sparse column
    is_single = getattr(dtype, "kind", "") == "f" and dtype.itemsize == 4
    return float(np.finfo(np.float32 if is_single else np.float64).eps)
