"""The Hessian of an objective, exact or from a sample of the rows."""

from itertools import combinations

import numpy as np

from ..maths.checks import Array
from ..maths.multiclass import softmax
from ..maths.objective import curvature
from .blocks import CHUNK_CELLS
from .objective import Objective
from .sampling import draw
from .threads import each


def hessian(
    objective: Objective, theta: Array, share: float | None = None, dtype: type = np.float64
) -> Array:
    """The second derivatives, class by class (in the order of theta.T.ravel()).

    Given a share, it is estimated from that many draws per row, for each pair of classes.
    Rows are drawn by their curvature and leverage.
    """
    H: Array = np.zeros((objective.size, objective.size), dtype)
    leverages = objective.design.leverages if share else None
    for run, part in objective.parts():
        shares = part.scores(theta, curvature if part.classes == 2 else softmax)
        add_pair_grams(H, part, shares, share, dtype, 1.0 if leverages is None else leverages[run])
        del shares  # before the next run makes its own
    diagonal = H.reshape(-1)[:: len(H) + 1].reshape(-1, len(theta))
    diagonal += objective.ridge[:, 0]
    return pin_common_shift(H, objective)


def add_pair_grams(
    H: Array,
    objective: Objective,
    shares: Array,
    share: float | None = None,
    dtype: type = np.float64,
    leverages: Array | float = 1.0,
) -> None:
    """Add, for each pair of classes k and l, the Gram matrix weighted by p_k p_l.

    The softmax's curvature diag(p) - p p.T is the sum of p_k p_l (e_k - e_l)(e_k - e_l).T.
    Two classes are one pair, and `shares` is then that product already.
    """
    design, weights = objective.design, objective.weights

    def gram(curvatures: Array) -> Array:
        if weights is not None:
            curvatures = curvatures * weights
        if share is None and curvatures.all():
            return design.gram(curvatures, None, dtype)
        if share is None:
            rows = np.flatnonzero(curvatures)
            return design.gram(curvatures[rows], rows, dtype)
        rows, chances = draw(curvatures * leverages, share * design.height)
        return design.gram(curvatures[rows] / chances, rows, dtype)

    if objective.classes == 2:
        H += gram(shares[:, 0])
        return
    if share is None and design.height * objective.size <= 2 * CHUNK_CELLS:
        _add_all_pairs_at_once(H, objective, shares)
        return
    pairs = list(combinations(range(objective.classes), 2))
    blocks = H.reshape(objective.shape[::-1] * 2)

    def add_pair(pair: tuple[int, int]) -> None:
        k, other = pair
        blocks[k, :, other] -= gram(shares[:, k] * shares[:, other])
        blocks[other, :, k] = blocks[k, :, other]

    each(add_pair, pairs)
    _fill_own_blocks(blocks)


def _add_all_pairs_at_once(H: Array, objective: Objective, shares: Array) -> None:
    """The same for a small table, in one product."""
    width, K = objective.shape
    if objective.weights is not None:
        shares = shares * np.sqrt(objective.weights)[:, None]
    Z = objective.design.dense(slice(None), H.dtype.type)
    spread = (shares.T[:, None].astype(H.dtype, copy=False) * Z.T).reshape(K * width, -1)
    H -= spread @ spread.T
    _fill_own_blocks(H.reshape(K, width, K, width))


def _fill_own_blocks(blocks: Array) -> None:
    """A class's own block is minus the sum of its others, which loses no digits near p = 1."""
    own = np.arange(len(blocks))
    blocks[own, :, own] = 0
    blocks[own, :, own] = -blocks.sum(axis=2)


def pin_common_shift(H: Array, objective: Objective) -> Array:
    """Give curvature to a change shared by all classes, which alters no probability."""
    width, columns = objective.shape
    if columns > 1:
        typical = np.diagonal(H).reshape(columns, width).mean(axis=0)
        features = np.arange(width)
        H.reshape(columns, width, columns, width)[:, features, :, features] += (
            typical[:, None, None] / columns
        )
    return H
