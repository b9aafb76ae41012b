"""A separating direction for any number of classes, by a linear programme that grows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import qr

from ..maths.checks import Array
from .hessian import add_pair_grams
from .linear_programme import TIE, best_direction
from .objective import Objective
from .sampling import patternless
from .threads import total

MOST_QUICK_DIRECTIONS = 30  # past this the programme takes longer than the fit


class Witness(NamedTuple):
    """A separating direction, and where its margins (see `Objective.margins`) are above 0."""

    direction: Array
    ahead: Array


def witness_near(objective: Objective, theta: Array) -> Witness | None:
    """A separating direction among those that a fit near the infimum leaves loose."""
    return _witness_in(objective, _loose_directions(objective, theta), theta)


def witness_anywhere(objective: Objective) -> Witness | None:
    """A separating direction; None proves that there is none."""
    return _witness_in(objective, _all_directions(objective))


def _all_directions(objective: Objective) -> Array:
    """A basis of the directions, shape (n + 1, columns, count). Class 0 of many stays at 0."""
    width, columns = objective.shape
    basis = np.eye(objective.size)[:, width if columns > 1 else 0 :]
    return basis.reshape(columns, width, -1).transpose(1, 0, 2)


def _gram_of_margins(objective: Objective, counted: Array) -> Array:
    """The matrix whose quadratic form adds up the squared gaps between the counted scores."""
    gram = np.zeros((objective.size, objective.size))
    add_pair_grams(gram, replace(objective, weights=None), counted.astype(float))
    return gram


def _loose_directions(objective: Objective, theta: Array) -> Array:
    """A basis of the directions that move no row which the fit still leaves in doubt.

    Near the infimum, every row that can be separated is already far from the boundary.
    """
    gram = _gram_of_margins(objective, objective.margins(theta) < 8)
    width, columns = objective.shape
    fixed = width if columns > 1 else 0
    sizes = np.sqrt(np.maximum(gram.diagonal()[fixed:], 1))
    values, vectors = np.linalg.eigh(gram[fixed:, fixed:] / sizes / sizes[:, None])
    loose = _sparse_basis(vectors[:, values < 1e-12] / sizes[:, None])
    return np.pad(loose, ((fixed, 0), (0, 0))).reshape(columns, width, -1).transpose(1, 0, 2)


def _sparse_basis(basis: Array) -> Array:
    """The same span in reduced echelon form. A rare category is then a direction to itself."""
    if not basis.size:
        return basis
    pivots = qr(basis.T, mode="r", pivoting=True)[1][: basis.shape[1]]
    return np.linalg.solve(basis[pivots].T, basis.T).T


def _drift_of(objective: Objective, theta: Array, basis: Array) -> Array:
    """The direction in a basis whose margins come nearest to theta's, with entries up to 1."""
    gram = _gram_of_margins(objective, np.ones((len(objective.y), len(theta.T)), dtype=bool))
    flat = basis.transpose(1, 0, 2).reshape(objective.size, -1)
    pulled = flat.T @ gram
    drift = basis @ np.linalg.lstsq(pulled @ flat, pulled @ theta.T.ravel())[0]
    return drift / max(np.abs(drift).max(), 1e-300)


def _witness_in(objective: Objective, basis: Array, theta: Array | None = None) -> Witness | None:
    """The direction in a basis that puts the most rows strictly ahead, by linear programme.

    The programme holds only the rows that earlier answers put on the wrong side. Where it
    would be large, the direction in which the fit `theta` has drifted is tried first.
    """
    design, y, count = objective.design, objective.y, basis.shape[2]
    if count == 0:
        return None
    sizes = design.row_sizes()[:, None]
    found, rows = np.zeros(objective.shape), np.empty((0, count))
    ahead = np.zeros((design.height, objective.shape[1]), dtype=bool)
    held = ahead.copy()
    if theta is not None and count > MOST_QUICK_DIRECTIONS:
        margins = objective.margins(drift := _drift_of(objective, theta, basis)) / sizes
        if margins.min() >= -TIE:
            found, ahead = drift, margins > 10 * TIE
    # Rows that set the same constraint have the same margin along any direction.
    marks = objective.margins(basis @ patternless(count)).astype(np.float32)
    while True:
        gain = np.tensordot(_sum_of_margins(objective, ~ahead / sizes), basis, 2)
        if np.abs(gain).max() <= TIE:
            break
        direction = basis @ best_direction(rows, gain / np.abs(gain).max())
        margins = objective.margins(direction) / sizes
        wrong = np.flatnonzero((margins < -TIE) & ~held)
        if wrong.size:
            wrong = wrong[np.unique(marks.ravel()[wrong], return_index=True)[1]]
            worst = wrong[np.argsort(margins.ravel()[wrong])[: 2 * count + 50]]
            held.ravel()[worst] = True
            i, rival = np.divmod(worst, objective.shape[1])
            rows = np.vstack([rows, _margin_rows(design.dense(i) / sizes[i], y[i], rival, basis)])
        elif np.any((margins > 10 * TIE) & ~ahead):
            found += direction
            ahead |= margins > 10 * TIE
        else:
            break
    return Witness(found, ahead) if ahead.any() else None


def _sum_of_margins(objective: Objective, amounts: Array) -> Array:
    """The gradient of sum(amounts * margins) by theta."""
    if objective.classes == 2:
        signed = amounts * (2 * objective.y[:, None] - 1)
    else:
        signed = -amounts
        signed[np.arange(len(signed)), objective.y] += amounts.sum(axis=1)
    return total(lambda run: objective.design.take(run).pull(signed[run]), objective.runs)


def _margin_rows(Z: Array, own: Array, rival: Array, basis: Array) -> Array:
    """For each row, its margin over its rival class along each direction of the basis."""
    if basis.shape[1] == 1:
        return (2 * own[:, None] - 1) * (Z @ basis[:, 0])
    rows = np.zeros((len(Z), basis.shape[2]))
    for k in range(basis.shape[1]):
        rows[own == k] += Z[own == k] @ basis[:, k]
        rows[rival == k] -= Z[rival == k] @ basis[:, k]
    return rows
