"""Find the columns that add nothing: constants, and combinations of earlier columns."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from ..maths.checks import Array
from .blocks import CHUNK_CELLS, slices
from .design import Design
from .factor import Factor
from .mixed_design import MixedDesign, NarrowedDesign, blur_of
from .threads import total
from .units import Units

# The part of a column that earlier columns leave unexplained, as a share of its length.
CLEAR = 1e-3  # above this, a Gram matrix keeps digits enough
CLEAR_IN_SINGLE_PRECISION = 1e-2
NOTHING = 1e-11


class Basis(NamedTuple):
    """Independent columns that span the scores of a design.

    `mixture` turns their theta into the design's, and is None if they are the design's own.
    `redundant` maps each column of X that was left out to those that it is made of,
    and `idle` has a column for each: a theta that gives every row the score 0.
    """

    design: Design
    mixture: Array | None
    redundant: dict[int, tuple[int, ...]]
    idle: Array | None = None

    def expand(self, theta: Array) -> Array:
        """The theta of the whole design, with 0 for each redundant column."""
        return theta if self.mixture is None else self.mixture @ theta

    def narrow(self, theta: Array) -> Array:
        """The theta of these columns that gives the same scores as one of the whole design."""
        if self.mixture is None or self.idle is None:
            return theta
        kept = self.mixture.any(axis=1)
        return solve_triangular(self.mixture[kept], (theta - self.idle @ theta[~kept])[kept])


def basis_of(design: Design, units: Units, rounding: Array | float) -> Basis:
    """Keep each column unless earlier ones give it, to within the relative `rounding` of X."""
    # Columns that are independent in some rows are independent in all.
    if design.is_worth_sampling and is_clear_in_single_precision(
        design.glimpse.gram, units, rounding
    ):
        return Basis(design, None, {})
    gram = design.gram(np.ones(design.height))
    blur = rounding * units.offsets
    if design.height >= design.width and _is_clear(Factor(gram.copy()), blur, CLEAR):
        return Basis(design, None, {})
    lengths = np.sqrt(gram.diagonal())
    noise = (NOTHING + rounding) * lengths + blur * design.height**0.5
    kept, upper = _clear_columns(gram, noise, design.height)
    idle, mixture = _idle_thetas(upper, kept), np.zeros((design.width, len(upper)))
    is_orthogonal = not np.all(_lengths(design, idle) <= noise @ np.abs(idle))
    if not is_orthogonal:
        if kept.all():
            return Basis(design, None, {})
        mixture[kept] = np.eye(len(upper))
        narrowed: Design = NarrowedDesign(design, mixture)
    else:
        kept, upper = _columns_by_qr(design, noise)
        idle, mixture = _idle_thetas(upper, kept), np.zeros((design.width, len(upper)))
        mixture[kept] = solve_triangular(upper[:, kept], np.eye(len(upper))) * design.height**0.5
        narrowed = MixedDesign(design, mixture)
    if type(design) is Design:
        narrowed = Design(np.asfortranarray(design.table @ mixture))
    if is_orthogonal:
        narrowed.blur = blur_of(mixture)
        _note_lone_rows(narrowed)
    redundant = {}
    for column, theta in zip(np.flatnonzero(~kept).tolist(), idle.T, strict=True):
        parts = np.abs(theta[1:column]) * lengths[1:column] > 1e-5 * lengths[column]
        is_constant = lengths[column] <= noise[column]
        redundant[column - 1] = () if is_constant else tuple(np.flatnonzero(parts).tolist())
    return Basis(narrowed, mixture, redundant, idle)


def is_clear_in_single_precision(gram: Factor, units: Units, rounding: Array | float) -> bool:
    """Whether a Gram matrix, of any rows under any weights, shows the columns independent."""
    return _is_clear(gram, rounding * units.offsets, CLEAR_IN_SINGLE_PRECISION)


def _note_lone_rows(orthogonal: Design) -> None:
    """A difference between columns may lie in a few rows, which no probe of the rest would show."""
    leverages = orthogonal.row_squares(np.full(orthogonal.width, 1 / orthogonal.height))
    if leverages.max() > 0.05:
        orthogonal.is_even, orthogonal.telling_size = False, None
        orthogonal.leverages = np.minimum(leverages, 1)


def _is_clear(gram: Factor, blur: Array, least_share: float) -> bool:
    if not gram.least_pivot > 0:
        return False
    noise = float((blur * gram.scale).max() / gram.scale[0])  # column 0 measures the rows' weight
    return gram.least_eigenvalue**0.5 > max(least_share, 100 * noise)


def _clear_columns(gram: Array, noise: Array, height: int) -> tuple[Array, Array]:
    """The columns well clear of earlier ones, and their rows of the Cholesky factor."""
    width, rank = len(gram), 0
    kept, upper = np.zeros(width, dtype=bool), np.zeros((min(width, height), width))
    for j in range(width):
        above = upper[:rank, j]
        rest = gram[j, j] - above @ above
        if rank < height and rest > max(CLEAR**2 * gram[j, j], noise[j] ** 2):
            upper[rank, j:] = (gram[j, j:] - above @ upper[:rank, j:]) / np.sqrt(rest)
            kept[j], rank = True, rank + 1
    return kept, upper[:rank]


def _columns_by_qr(design: Design, noise: Array) -> tuple[Array, Array]:
    """The same by QR, which is slower but tells nearly dependent columns from dependent ones."""
    R = np.empty((0, design.width))
    for run in slices(design.height, max(4 * design.width, 2000)):
        R = np.asarray(np.linalg.qr(np.vstack([R, design.dense(run)]), mode="r"))
    kept, rank = np.zeros(design.width, dtype=bool), 0
    axes, upper, inverse = np.zeros((len(R), len(R))), np.zeros(R.shape), np.zeros((len(R), len(R)))
    for j, rest in enumerate(R.T):
        for _ in range(2):  # the second round removes the rounding of the first
            along = axes[:rank] @ rest
            rest = rest - along @ axes[:rank]
            upper[:rank, j] += along
        parts, length = inverse[:rank, :rank] @ upper[:rank, j], np.linalg.norm(rest)
        if rank < len(R) and length > noise[j] + noise[kept] @ np.abs(parts):
            axes[rank], upper[rank, j] = rest / length, length
            inverse[: rank + 1, rank] = np.append(-parts, 1) / length
            kept[j], rank = True, rank + 1
    return kept, upper[:rank]


def _idle_thetas(upper: Array, kept: Array) -> Array:
    """For each column left out: that column, less the kept ones that come nearest to it."""
    left_out = np.flatnonzero(~kept)
    idle = np.zeros((len(kept), len(left_out)))
    idle[kept] = -solve_triangular(upper[:, kept], upper[:, left_out])
    idle[left_out, np.arange(len(left_out))] = 1
    return idle


def _lengths(design: Design, thetas: Array) -> Array:
    def squares(run: slice) -> Array:
        return np.square(design.take(run).scores(thetas)).sum(axis=0)

    size = max(CHUNK_CELLS // (design.width + thetas.shape[1]), 500)
    return np.sqrt(total(squares, slices(design.height, size)))
