"""The directions that move no row which a fit still leaves in doubt.

Near the infimum, every row that can be separated is already far from the boundary. So any
separating direction is among these. A basis of them has the shape (n + 1, columns, count).
"""

from dataclasses import replace

import numpy as np
from scipy.linalg import eigh, orth, qr

from ..maths.checks import Array
from .design import Design
from .hessian import add_pair_grams
from .objective import Objective

SURE = 8  # a margin that leaves no doubt
LOOSE, PERHAPS_LOOSE = 1e-12, 1e-6  # eigenvalues of a Gram matrix with a unit diagonal
MANY_CLASSES = 8  # from here on, one class's pairs are few beside all the pairs


def all_directions(objective: Objective) -> Array:
    """A basis of every direction. Class 0 of many stays at 0."""
    width, columns = objective.shape
    return _as_directions(np.eye(objective.size - width * (columns > 1)), width, columns)


def loose_directions(objective: Objective, theta: Array) -> Array:
    """A basis of those that theta leaves loose."""
    in_doubt = objective.margins(theta, lambda margins: margins < SURE)
    width, columns = objective.shape
    mixture = _suspect_columns(objective, in_doubt) if columns >= MANY_CLASSES else None
    if mixture is not None and not (width := mixture.shape[1]):
        return np.empty((*objective.shape, 0))
    # Its quadratic form adds up the squared gaps between the scores in doubt.
    gram = np.zeros((width * columns, width * columns))
    for run, part in objective.parts():
        design = part.design if mixture is None else Design(part.scores(mixture))
        add_pair_grams(gram, replace(part, design=design, weights=None), in_doubt[run] * 1.0)
    fixed = width * (columns > 1)
    loose = _null_space(gram[fixed:, fixed:], LOOSE)
    if mixture is not None:
        loose = (mixture @ loose.reshape(columns - 1, width, -1)).reshape(
            (columns - 1) * len(mixture), -1
        )
    return _as_directions(_sparse_basis(loose), *objective.shape)


def _suspect_columns(objective: Objective, in_doubt: Array) -> Array | None:
    """A few combinations of the columns that hold every loose direction, or None.

    Two classes can drift apart only along a combination that is 0 in the rows in doubt between
    them. If each class is held to the largest, then all are held to one another.
    """
    design, largest = objective.design, int(objective.class_totals.argmax())

    def against_largest(k: int) -> Array:
        rows = np.flatnonzero(in_doubt[:, k] & in_doubt[:, largest])
        return _null_space(design.gram(np.broadcast_to(1.0, len(rows)), rows), PERHAPS_LOOSE)

    suspects = np.hstack([against_largest(k) for k in range(objective.classes) if k != largest])
    if suspects.size:
        suspects = orth(suspects / np.linalg.norm(suspects, axis=0), 1e-12)
    return suspects if 2 * suspects.shape[1] <= design.width else None


def _null_space(gram: Array, least: float) -> Array:
    """It overwrites the matrix."""
    sizes = np.sqrt(np.maximum(gram.diagonal(), 1))
    gram /= sizes
    gram /= sizes[:, None]
    values, vectors = eigh(gram.T, overwrite_a=True, driver="evd")  # evr fails on many equal values
    return vectors[:, values < least] / sizes[:, None]


def _sparse_basis(basis: Array) -> Array:
    """The same span in reduced echelon form. A rare category is then a direction to itself."""
    if not basis.size:
        return basis
    pivots = qr(basis.T, mode="r", pivoting=True)[1][: basis.shape[1]]
    return np.linalg.solve(basis[pivots].T, basis.T).T


def _as_directions(flat: Array, width: int, columns: int) -> Array:
    padded = np.pad(flat, ((width * columns - len(flat), 0), (0, 0)))
    return padded.reshape(columns, width, -1).transpose(1, 0, 2)
