"""A separating direction for any number of classes, by a linear programme that grows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from .blocks import Rows
from .linear_programme import TIE, best_direction
from .loose_directions import all_directions, loose_directions
from .mixed_design import MixedDesign
from .objective import Objective
from .sampling import patternless
from .threads import each, total

MOST_QUICK_DIRECTIONS = 30  # past this the programme takes longer than the fit


class Witness(NamedTuple):
    """A separating direction, and where its margins (see `Objective.margins`) are above 0."""

    direction: Array
    ahead: Array


def witness_near(objective: Objective, theta: Array) -> Witness | None:
    """A separating direction among those that a fit near the infimum leaves loose."""
    objective, scale = _with_blur_under_a_tie(objective)
    theta = theta / scale
    found = _witness_in(objective, loose_directions(objective, theta), theta)
    return found and found._replace(direction=found.direction * scale)


def witness_anywhere(objective: Objective) -> Witness | None:
    """A separating direction; None proves that there is none."""
    objective, scale = _with_blur_under_a_tie(objective)
    found = _witness_in(objective, all_directions(objective))
    return found and found._replace(direction=found.direction * scale)


def _with_blur_under_a_tie(objective: Objective) -> tuple[Objective, Array | float]:
    """Shrink the columns whose rounding could pass for a margin. Also return their factors."""
    blur, most = objective.design.blur, TIE / 1000
    if blur is None or blur.max() <= most:
        return objective, 1.0
    scale = np.minimum(most / blur, 1)
    return replace(objective, design=MixedDesign(objective.design, np.diag(scale))), scale[:, None]


def _drift_of(objective: Objective, theta: Array, basis: Array) -> Array:
    """The direction in a basis whose margins come nearest to theta's, with entries up to 1."""
    gram = objective.design.gram(np.broadcast_to(1.0, len(objective.y)))
    gaps = basis - basis.mean(axis=1, keepdims=True) if objective.classes > 2 else basis
    pulled = np.tensordot(gram, gaps, 1).reshape(objective.size, -1).T
    amounts = np.linalg.lstsq(pulled @ basis.reshape(objective.size, -1), pulled @ theta.ravel())[0]
    drift = basis @ amounts
    return drift / max(np.abs(drift).max(), 1e-300)


def _witness_in(objective: Objective, basis: Array, theta: Array | None = None) -> Witness | None:
    """The direction in a basis that puts the most rows strictly ahead, by linear programme.

    The programme holds only the rows that earlier answers put on the wrong side. Where it
    would be large, the direction in which the fit `theta` has drifted is tried first.
    """
    if (count := basis.shape[2]) == 0:
        return None
    margins = _Margins(objective, basis)
    found, rows = np.zeros(objective.shape), np.empty((0, count))
    if theta is not None and count > MOST_QUICK_DIRECTIONS:
        drift = _drift_of(objective, theta, basis)
        if not margins.worst_along(drift).size and margins.advance(drift):
            found = drift
    while np.abs(gain := margins.gain()).max() > TIE:
        while True:
            direction = basis @ best_direction(rows, gain / np.abs(gain).max())
            if not (worst := margins.worst_along(direction)).size:
                break
            rows = np.vstack([rows, margins.hold(worst)])
        if not margins.advance(direction):
            break
        found += direction
    return Witness(found, margins.ahead) if margins.ahead.any() else None


class _Margins:
    """The margins over the size of their rows, a block at a time. Their places count along rows."""

    def __init__(self, objective: Objective, basis: Array) -> None:
        self.objective, self.basis = objective, basis
        self.ahead = np.zeros((len(objective.y), objective.shape[1]), dtype=bool)
        self.held = np.empty(0, dtype=int)
        self.powers = np.concatenate(each(self._powers_of_two, objective.runs))
        # Rows that set the same constraint have the same margin along any direction.
        self.marker = basis @ patternless(basis.shape[2])

    def gain(self) -> Array:
        """How fast the sum of those not yet ahead grows along each direction of the basis."""

        def of_block(run: slice) -> Array:
            part, amounts = self.objective.view(run), self._relative(~self.ahead[run], run)
            if part.classes == 2:
                return part.pull(amounts * (2 * part.y[:, None] - 1))
            amounts[np.arange(len(amounts)), part.y] -= amounts.sum(axis=1)
            return -part.pull(amounts)

        return np.tensordot(total(of_block, self.objective.runs), self.basis, 2)

    def worst_along(self, direction: Array) -> Array:
        """The places of the most negative margins not yet held, no two of them alike."""

        def of_block(run: slice) -> Array:
            margins, first = self._along(direction, run).ravel(), run.start * self.ahead.shape[1]
            wrong = np.flatnonzero(margins < -TIE)
            if not (wrong := wrong[~np.isin(first + wrong, self.held)]).size:
                return np.empty((3, 0))
            marks = self.objective.view(run).margins(self.marker).ravel()[wrong].astype(np.float32)
            return self._worst_of(np.array([first + wrong, marks, margins[wrong]]))

        return self._worst_of(np.hstack(each(of_block, self.objective.runs)))[0].astype(int)

    def hold(self, places: Array) -> Array:
        """The programme's constraints for those places."""
        self.held = np.append(self.held, places)
        rows, rivals = np.divmod(places, self.ahead.shape[1])
        Z = self._relative(self.objective.design.dense(rows), rows)
        return _margin_rows(Z, self.objective.y[rows], rivals, self.basis)

    def advance(self, direction: Array) -> bool:
        """Note the margins that a direction puts ahead, and say whether any is new."""

        def of_block(run: slice) -> bool:
            new = (self._along(direction, run) > 10 * TIE) & ~self.ahead[run]
            self.ahead[run] |= new
            return bool(new.any())

        return any(each(of_block, self.objective.runs))

    def _worst_of(self, places_marks_margins: Array) -> Array:
        _, marks, margins = places_marks_margins
        unlike = np.unique(marks, return_index=True)[1]
        worst = unlike[np.argsort(margins[unlike])[: 2 * self.basis.shape[2] + 50]]
        return places_marks_margins[:, worst]

    def _along(self, direction: Array, run: slice) -> Array:
        return self._relative(self.objective.view(run).margins(direction), run)

    def _relative(self, of_rows: Array, rows: Rows) -> Array:
        return of_rows * np.ldexp(1.0, -self.powers[rows, None])

    def _powers_of_two(self, run: slice) -> Array:
        """The rows' sizes, in a quarter of the memory."""
        return np.log2(self.objective.design.view(run).row_sizes()).astype(np.int16)


def _margin_rows(Z: Array, own: Array, rival: Array, basis: Array) -> Array:
    """For each row, its margin over its rival class along each direction of the basis."""
    if basis.shape[1] == 1:
        return (2 * own[:, None] - 1) * (Z @ basis[:, 0])
    rows = np.zeros((len(Z), basis.shape[2]))
    for k in range(basis.shape[1]):
        rows[own == k] += Z[own == k] @ basis[:, k]
        rows[rival == k] -= Z[rival == k] @ basis[:, k]
    return rows
