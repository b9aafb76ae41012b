"""The design matrix Z = [1, (X - centre) / scale], multiplied without being formed.

The solver sees only Z, so units and offsets cannot reach it. Its theta has shape
(n + 1, 1) for two classes and (n + 1, K) for more.
"""

from collections.abc import Callable
from functools import cached_property, reduce
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from ..maths.checks import Array
from .blocks import (
    BLOCK_CELLS,
    CHUNK_CELLS,
    Rows,
    chosen,
    row_products,
    slices,
    tiled_gram,
    weighted_sums,
)
from .factor import Factor
from .lazy_rows import LARGE_CELLS
from .sampling import draw, spread_rows
from .tails import Tails, tails_of
from .threads import each, total
from .units import PROBED_ROWS

COPIED_CELLS = 400_000  # a table up to this size is standardised once, in a copy
SMALL_CELLS, NARROW_WIDTH = 50_000, 31  # within either, a Hessian costs little more than a pass
TILED_WIDTH = 600  # past this, a Gram matrix for each thread would weigh on the memory
SCATTER_WIDTH = 128  # up to this, a rough Gram matrix of all rows costs about two passes
EVEN_KURTOSIS = 20  # a Gaussian column has 3; a category of one row in 20 has 20
TELLING = 25  # rows for each unit of a column's kurtosis show its variance to a fifth

RowRule = Callable[[Array, slice], Array]  # from the scores of a run of rows


class Glimpse(NamedTuple):
    """Some rows of a design, and the factor of their Gram matrix in single precision."""

    rows: Array
    design: "Design"
    gram: Factor


class Design:
    """A design matrix held as an array. The subclasses hold it in other ways."""

    # Each column's rounding error, if it was made as a small difference between others.
    blur: Array | None = None
    roomy_cells = LARGE_CELLS  # up to this size, even a large glimpse is copied

    def __init__(self, Z: Any) -> None:
        self.table = Z
        self.height, self.width = Z.shape

    @property
    def row_cells(self) -> float:
        """How many numbers a product reads for each row, in double precision."""
        return self.width

    @property
    def gram_cells(self) -> float:
        """The time that one row adds to a Gram matrix, in the same units."""
        return self.width * (2 + self.width / 50)

    @property
    def is_worth_sampling(self) -> bool:
        """Whether a proof is cheaper on some rows than on all."""
        if self.height < 2 * self.width or (cells := self.height * self.width) < 40_000:
            return False
        return cells > COPIED_CELLS or self.is_even

    def scores(self, theta: Array) -> Array:
        """Z @ theta, column-major: the softmax then works along whole columns."""
        return row_products(self.table, theta)

    def pull(self, residuals: Array) -> Array:
        """Z.T @ residuals."""
        return weighted_sums(residuals, self.table)

    def sweep(self, runs: list[slice], of_scores: RowRule, theta: Array) -> Array:
        """Z.T @ of_scores(Z @ theta), each block of rows twice while it is in the cache."""

        def of_block(run: slice) -> Array:
            block = self if len(runs) == 1 and type(self) is Design else self.take(run)
            return block.pull(of_scores(block.scores(theta), run))

        return total(of_block, runs)

    def dense(self, rows: Rows, dtype: type = np.float64) -> Array:
        """A copy of some rows of Z."""
        return chosen(self.table, rows).astype(dtype, copy=isinstance(rows, slice))

    def take(self, rows: Rows) -> "Design":
        """The design of some of the rows."""
        return Design(chosen(self.table, rows))

    def view(self, rows: Rows) -> "Design":
        """The design of many of the rows, which must not be copied. Multiply it block by block."""
        return self.take(rows)

    def runs(self, columns: int = 1) -> list[slice]:
        """The rows, in blocks that stay in the cache with `columns` scores each."""
        size = max(int(BLOCK_CELLS / (self.row_cells + 8 * columns)), 256)
        # A thread's workspace must stay small beside a narrow table.
        size = min(size, max(self.height * self.width // 150, 20_000))
        count = -(-self.height // size)  # an odd number of blocks would leave a thread idle
        return slices(self.height, size if count == 1 else -(-self.height // (count + count % 2)))

    def gram(self, weights: Array, rows: Array | None = None, dtype: type = np.float64) -> Array:
        """Z.T @ diag(weights) @ Z, over all rows or those listed (a weight for each)."""
        roots: Array = np.sqrt(weights).astype(dtype, copy=False)[:, None]

        def scaled(chunk: slice) -> Array:
            return self._scaled(chunk if rows is None else rows[chunk], roots[chunk], dtype)

        def of_chunk(chunk: slice) -> Array:
            Z = scaled(chunk)
            return np.dot(Z.T, Z)

        # A chunk with few rows would spend its time on writing out the product.
        if self.width > TILED_WIDTH:
            return tiled_gram(scaled, slices(len(roots), TILED_WIDTH), self.width, dtype)
        chunks = slices(len(roots), max(CHUNK_CELLS // self.width, 5 * self.width // 2))
        if len(chunks) < 4:  # too little work to repay a second thread
            return reduce(iadd, map(of_chunk, chunks or [slice(0)]))
        # Each partial sum is a whole matrix, and together they must stay small beside the table.
        return total(of_chunk, chunks, 2 * max(self.height // (16 * self.width), 1))

    def moments(self, shares: Callable[[slice], Array]) -> tuple[Array, Array]:
        """Each column's mean and variance, given a run of rows' shares of the weight."""
        means = total(lambda run: self.take(run).pull(shares(run)), self.runs())

        def squares(run: slice) -> Array:
            Z = self.dense(run)
            Z -= means.T
            return np.square(Z, out=Z).T @ shares(run)

        return means, total(squares, self._chunks())

    def row_sizes(self) -> Array:
        """Each row's largest absolute value."""
        parts = each(lambda run: np.abs(self.dense(run)).max(axis=1), self._chunks())
        return np.concatenate(parts)

    def row_squares(self, weights: Array) -> Array:
        """Z ** 2 @ weights."""
        parts = each(lambda run: np.square(self.dense(run)) @ weights, self._chunks())
        return np.concatenate(parts)

    @cached_property
    def is_even(self) -> bool:
        """Whether no column has rare or far values, so that any sample of the rows will do."""
        return self._first_kurtosis < EVEN_KURTOSIS

    @cached_property
    def tails(self) -> Tails:
        """A closer look, for a design that is not even."""
        # A column that was all 0 at first has no kurtosis, and calls for the most rows.
        most = min(self.height // 32 + PROBED_ROWS, 4096)
        return self._tails_in(int(np.fmin(most, TELLING * self._first_kurtosis + PROBED_ROWS)))

    @cached_property
    def telling_size(self) -> int | None:
        """How many rows, taken blindly, show each column's variance to a fifth; None if many."""
        size = 0.0 if self.is_even else TELLING * self.tails.kurtoses.max()
        return int(size) if size < self.height / 4 else None

    @cached_property
    def leverages(self) -> Array | None:
        """Each row's shares of the columns' sums of squares, added up: high for a rare category.

        None if a tenth of the rows, taken blindly, would show every column well enough.
        """
        if self.is_even or self.tails.kurtoses.max() < self.height / 400:
            return None
        with np.errstate(all="ignore"):
            return np.fmin(np.abs(self.row_squares(1 / self.tails.squares)), 1)

    @property
    def sample_size(self) -> int:
        """Rows enough to measure the columns' variances, and the rows' curvature."""
        # The variances' error, 2 / size, should be under the correlations' own, width / height.
        # A narrower table usually takes its variances from all the rows.
        size = 4 * self.height // self.width if self.width > SCATTER_WIDTH else self.height // 40
        return max(min(size, 20_000), 3 * self.width // 2, 400)

    @cached_property
    def glimpse(self) -> Glimpse:
        """Rows enough to show how the columns are related."""
        size = self.sample_size
        if self.telling_size is not None:
            size = min(size, max(size // 4, 10 * self.width, 400))
        if self.telling_size is None and self.leverages is not None:
            rows = draw(self.leverages, max(size, 10 * self.width))[0]
        else:
            rows = spread_rows(self.height, max(size, self.telling_size or 0))
        with np.errstate(over="ignore", invalid="ignore"):
            is_slight = 16 * len(rows) < self.height or self.height * self.width <= self.roomy_cells
            is_copied = self.telling_size is not None and is_slight
            sample = self.take(rows) if is_copied else self.view(rows)
            return Glimpse(rows, sample, Factor(sample.gram(np.ones(len(rows)), None, np.float32)))

    @cached_property
    def _first_kurtosis(self) -> float:
        return float(self._tails_in(PROBED_ROWS if self.width < 64 else 100).kurtoses.max())

    def _tails_in(self, rows: int) -> Tails:
        with np.errstate(all="ignore"):
            return tails_of(self.dense(spread_rows(self.height, rows)), self.height)

    @cached_property
    def rough(self) -> "Design | None":
        """The design in single precision, where a copy is small enough to afford."""
        return RoughDesign(self.table.astype(np.float32)) if type(self) is Design else None

    @cached_property
    def variances(self) -> Array:
        """Each column's variance, roughly, and above 0."""
        if self.rough:
            Z = self.rough.table
            means = self.rough.pull(np.full((len(Z), 1), 1 / len(Z)))
            variances = np.einsum("ij,ij->j", Z, Z)[:, None] / len(Z) - means**2
        else:
            shares = np.full((self.height, 1), 1 / self.height)
            variances = self.moments(lambda run: shares[run])[1]
        return np.maximum(variances, 1 / self.height, dtype=float)

    def _scaled(self, rows: Rows, factors: Array, dtype: type) -> Array:
        Z = self.dense(rows, dtype)
        Z *= factors
        return Z

    def _chunks(self) -> list[slice]:
        return slices(self.height, max(CHUNK_CELLS // self.width, 1))


class RoughDesign(Design):
    """A design in single precision, of which twice as much fits in the cache."""

    @property
    def row_cells(self) -> float:
        return self.width / 2

    def scores(self, theta: Array) -> Array:
        return super().scores(theta.astype(np.float32, copy=False))

    def pull(self, residuals: Array) -> Array:
        return super().pull(residuals.astype(np.float32, copy=False))

    def take(self, rows: Rows) -> Design:
        return RoughDesign(chosen(self.table, rows))

    def _scaled(self, rows: Rows, factors: Array, dtype: type) -> Array:
        return chosen(self.table, rows) * factors
