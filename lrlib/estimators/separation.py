"""Separation: data on which the likelihood rises for ever, so that it has no maximum."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..maths.checks import Array
from .objective import Objective
from .problem import Problem, problem_of
from .proofs import Witness, maximum_or_witness
from .threads import own_threads

MOST_NAMED = 8


class SeparationWarning(UserWarning):
    """The classes are separated, so the fit uses a weak prior in place of none.

    >>> issubclass(SeparationWarning, UserWarning)
    True
    """


class SeparationError(ValueError):
    """The classes are separated, and `l2=0` asked for a maximum that does not exist.

    >>> issubclass(SeparationError, ValueError)
    True
    """


@dataclass(frozen=True, eq=False)
class Separation:
    """What `find_separation` found. It prints as a sentence.

    kind: "complete" if some weights put every row strictly on its own class's side;
        "partial" if the best leave some rows tied, but none wrong; else "none".
    direction: such weights, intercept first, in the units of X, or None. With two classes
        the shape is (n + 1,) and points to the second; with K it is (n + 1, K).
    columns: those that the direction uses: labels for a DataFrame, else numbers.
    classes: those that it splits off.
    """

    kind: Literal["none", "partial", "complete"]
    direction: Array | None = None
    columns: tuple[Any, ...] = ()
    classes: tuple[Any, ...] = ()

    def __str__(self) -> str:
        if self.direction is None:
            return "The classes are not separated."
        one = len(self.columns) == 1
        columns = f"column{'' if one else 's'} {listed(self.columns)}"
        if self.direction.ndim == 1 and len(self.classes) == 2:
            classes = "class {!r} from class {!r}".format(*self.classes[::-1])
        elif len(self.classes) == 1:
            classes = f"class {listed(self.classes)} from the others"
        else:
            classes = f"the classes {listed(self.classes)}"
        how, rows = (
            ("completely", "every row") if self.kind == "complete" else ("in part", "some rows")
        )
        return (
            f"The data are separated {how}: for {rows}, {columns} can tell {classes} without error."
        )


def find_separation(X: Any, y: Any, sample_weight: Any = None) -> Separation:
    """Prove whether the classes are separated. X has no column of ones.

    >>> found = find_separation([[0], [0], [1], [1]], ["no", "yes", "yes", "yes"])
    >>> found.kind, found.columns, found.direction.round(6) + 0
    ('partial', (0,), array([0., 1.]))
    """
    problem = problem_of(X, y, sample_weight)
    problem.check_testable(len(problem.classes))
    # Only which rows are present matters, and equal weights keep the most digits.
    unweighted = replace(problem.objective, weights=None)
    with own_threads(), problem.arithmetic():
        found = maximum_or_witness(problem.independent(unweighted))
        if isinstance(found, Witness):
            return described(problem, unweighted, found, problem.classes.tolist())
    return Separation("none")


def described(
    problem: Problem, objective: Objective, witness: Witness, labels: list[Any]
) -> Separation:
    """A witness in the user's terms."""
    K, ahead = objective.classes, witness.ahead
    is_complete = np.count_nonzero(ahead) == len(ahead) * (K - 1)
    direction = problem.basis.expand(witness.direction)
    if is_complete and K == 2:
        direction = _by_one_column(objective, direction)
    if K > 2:
        direction = direction - direction[:, :1]
    if not is_complete and problem.basis.idle is not None:
        direction = _with_fewer_columns(direction, problem.basis.idle)
    sizes = np.abs(direction).max(axis=1)
    used = sizes > (0 if is_complete else 1e-11 * sizes.max())
    direction = problem.units.to_user(direction * used[:, None])
    direction /= np.abs(direction[1:]).max()
    if K > 2:
        split = np.array([ahead[objective.y == k].any(axis=0) for k in range(K)])
        rivals = (split | split.T).sum(axis=1)
        labels = [labels[k] for k in np.flatnonzero(rivals == K - 1 if K - 1 in rivals else rivals)]
    return Separation(
        "complete" if is_complete else "partial",
        direction[:, 0] if K == 2 else direction,
        tuple(problem.column(j) for j in np.flatnonzero(used[1:]).tolist()),
        tuple(labels),
    )


def _with_fewer_columns(direction: Array, idle: Array) -> Array:
    """The same scores from fewer columns: one category's, in place of all the others'."""
    direction, tiny = direction.copy(), 1e-11 * np.abs(direction).max()
    for shift in idle.T:
        parts = np.flatnonzero(np.abs(shift[1:]) > 1e-9) + 1
        other = direction - np.outer(
            shift, np.median(direction[parts] / shift[parts, None], axis=0)
        )
        is_shorter = (np.abs(other[1:]) > tiny).sum(axis=0) < (np.abs(direction[1:]) > tiny).sum(
            axis=0
        )
        direction[:, is_shorter] = other[:, is_shorter]
    return direction


def _by_one_column(objective: Objective, direction: Array) -> Array:
    """A threshold on a single column, if one separates completely: often a leak of the label."""
    design = objective.design
    low, high = np.full((2, design.width), np.inf), np.full((2, design.width), -np.inf)
    for start in range(0, design.height, 1000):
        run = slice(start, start + 1000)
        Z = design.dense(run)
        for k in (0, 1):
            rows = Z[objective.y[run] == k]
            low[k] = np.minimum(low[k], rows.min(axis=0, initial=np.inf))
            high[k] = np.maximum(high[k], rows.max(axis=0, initial=-np.inf))
        if not np.any(high < low[::-1]):
            return direction
    lower_class, j = np.argwhere(high < low[::-1])[0]
    single = np.zeros_like(direction)
    single[0], single[j] = -(high[lower_class, j] + low[1 - lower_class, j]) / 2, 1
    return single if lower_class == 0 else -single


def listed(names: Sequence[Any]) -> str:
    """'a', 'b' and 'c'; a long list is cut short."""
    shown = [repr(name) for name in names[:MOST_NAMED]]
    if len(names) > MOST_NAMED:
        shown.append(f"{len(names) - MOST_NAMED:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
