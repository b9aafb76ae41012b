"""The design of a sparse matrix. Its zeros stay zeros."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from ..maths.checks import Array
from .blocks import Rows, slices
from .design import Design
from .sampling import spread_rows
from .threads import each, total
from .units import PROBED_ROWS, Units

ENOUGH_ENTRIES = 50  # of a column, to tell its scale
PRODUCTS_AT_ONCE = 400_000


class SparseDesign(Design):
    """A CSR matrix whose first column is left empty and stands for the ones."""

    def __init__(self, Z: Any) -> None:
        super().__init__(Z)
        self._transposed = _transposed(Z)
        self._blocks: dict[tuple[int, int, int], SparseDesign] = {}

    @property
    def row_cells(self) -> float:
        return 4 * (1 + self.table.nnz / max(self.height, 1))

    @property
    def gram_cells(self) -> float:
        return min(self.row_cells**2, super().gram_cells)

    def scores(self, theta: Array) -> Array:
        scores = self.table @ theta
        if theta.shape[1] < 16:
            scores = np.asfortranarray(scores)
        scores += theta[0]
        return scores

    def pull(self, residuals: Array) -> Array:
        sums = self._transposed @ residuals
        sums[0] = residuals.sum(axis=0)
        return sums

    def dense(self, rows: Rows, dtype: type = np.float64) -> Array:
        Z = self.table[rows].toarray().astype(dtype, copy=False)
        Z[:, 0] = 1
        return Z

    def take(self, rows: Rows) -> "SparseDesign":
        if not isinstance(rows, slice):
            return SparseDesign(self.table[rows])
        if (span := rows.indices(self.height)) == (0, self.height, 1):
            return self
        if span not in self._blocks:
            self._blocks[span] = SparseDesign(_run_of(self.table, rows))
        return self._blocks[span]

    def runs(self, columns: int = 1) -> list[slice]:
        return _runs(self.table, columns)

    def gram(self, weights: Array, rows: Array | None = None, dtype: type = np.float64) -> Array:
        if self.row_cells**2 > self.gram_cells:
            return super().gram(weights, rows, dtype)
        part = self if rows is None else self.take(rows)
        gram = _gram(part.table, weights, dtype)
        gram[0] = gram[:, 0] = part.pull(weights[:, None])[:, 0]
        return gram

    def moments(self, shares: Callable[[slice], Array]) -> tuple[Array, Array]:
        def of_block(run: slice) -> Array:
            block, own = self.take(run), shares(run)
            return np.array([block.pull(own), block._squares.pull(own)])

        means, squares = total(of_block, self.runs())
        return means, np.maximum(squares - means**2, 0)

    def row_sizes(self) -> Array:
        return np.maximum(abs(self.table).max(axis=1).toarray().ravel(), 1)

    @cached_property
    def is_even(self) -> bool:
        return False

    @cached_property
    def telling_size(self) -> None:
        return None

    @cached_property
    def leverages(self) -> Array:
        squares = self._squares
        sums = squares.pull(np.ones((self.height, 1)))
        return squares.scores(1 / np.maximum(sums, 1e-300))[:, 0]

    @cached_property
    def rough(self) -> Design:
        return SparseDesign(_with(self.table, self.table.data.astype(np.float32)))

    @property
    def _squares(self) -> Design:
        return SparseDesign(_with(self.table, np.square(self.table.data)))


def sparse_design(X: Any) -> tuple[Design, Units]:
    """The design of a CSR matrix, and its units. Only a column with no zeros is given a centre."""
    centre = _centres_of_full_columns(X)
    scale = _geometric_means(X, centre)
    values, columns = np.empty_like(X.data), np.empty_like(X.indices)

    def standardise(entries: slice) -> None:
        own = X.indices[entries]
        np.divide(_centred(X.data[entries], own, centre), scale.take(own), out=values[entries])
        np.add(own, 1, out=columns[entries])

    each(standardise, slices(len(values), 100_000))
    Z = _sharing(sparse.csr_array, (X.shape[0], X.shape[1] + 1), values, columns, X.indptr)
    return SparseDesign(Z), Units(centre, scale)


def _centred(values: Array, columns: Array, centre: Array) -> Array:
    return values - centre.take(columns) if centre.any() else values


def _geometric_means(X: Any, centre: Array) -> Array:
    """Of each column's distances from its centre, in a sample if that has enough of them all."""

    def logs_and_counts(block: Any) -> Array:
        logs = np.abs(_centred(block.data, block.indices, centre))
        is_zero, ones = logs == 0, np.ones(block.shape[0])
        logs[is_zero] = 1
        parts = np.log(logs, out=logs), (~is_zero).astype(float)
        return np.array([_transposed(_with(block, v)) @ ones for v in parts])

    size = 2 * ENOUGH_ENTRIES * X.shape[1] * X.shape[0] // max(X.nnz, 1)
    if 0 < size < X.shape[0] / 15:
        logs, counts = logs_and_counts(X[spread_rows(X.shape[0], size)])
        if counts.min() >= ENOUGH_ENTRIES:
            return np.exp(logs / counts)
    logs, counts = total(lambda run: logs_and_counts(_run_of(X, run)), _runs(X, 1))
    return np.exp(logs / np.maximum(counts, 1))


def _centres_of_full_columns(X: Any) -> Array:
    probe, centre = X[spread_rows(X.shape[0], PROBED_ROWS)], np.zeros(X.shape[1])
    full = np.flatnonzero(np.bincount(probe.indices, minlength=X.shape[1]) == probe.shape[0])
    if full.size:
        full = full[np.bincount(X.indices, minlength=X.shape[1])[full] == X.shape[0]]
        centre[full] = np.sort(probe[:, full].toarray(), axis=0)[probe.shape[0] // 2]
    return centre


def _gram(Z: Any, weights: Array, dtype: type) -> Array:
    """Row j is a weighted sum of the rows of Z that have column j.

    They are laid end to end, and `toarray` adds up the repeats. scipy's own product takes up to
    five times as long, because it builds a sparse result.
    """
    by_column, width = _transposed(Z).tocsr(), Z.shape[1]
    gram: Array = np.empty((width, width), dtype)

    def fill(columns: slice) -> None:
        listed = _run_of(by_column, columns)
        rows = Z[listed.indices]
        rows.data *= (listed.data * weights[listed.indices]).repeat(np.diff(rows.indptr))
        joined = rows.data, rows.indices, rows.indptr[listed.indptr]
        gram[columns] = _sharing(sparse.csr_array, (listed.shape[0], width), *joined).toarray()

    products = by_column.indptr * (Z.nnz / max(Z.shape[0], 1)) + width * np.arange(width + 1)
    starts = np.unique(products[:-1] // PRODUCTS_AT_ONCE, return_index=True)[1]
    each(fill, [slice(*span) for span in pairwise([*starts, width])])
    return gram


def _runs(table: Any, columns: int) -> list[slice]:
    # Each block yields a whole gradient, so blocks must be few to be worth their threads.
    count = min(table.nnz // (4 * table.shape[1] + 100_000 // columns), 4)
    return slices(table.shape[0], -(-table.shape[0] // max(count - count % 2, 1)))


def _run_of(table: Any, run: slice) -> Any:
    """table[run], without looking at each entry's column."""
    starts = table.indptr[run.start : run.stop + 1]
    entries = slice(starts[0], starts[-1])
    parts = table.data[entries], table.indices[entries], starts - starts[0]
    return _sharing(sparse.csr_array, (len(starts) - 1, table.shape[1]), *parts)


def _with(table: Any, values: Array) -> Any:
    return _sharing(sparse.csr_array, table.shape, values, table.indices, table.indptr)


def _transposed(table: Any) -> Any:
    return _sharing(sparse.csc_array, table.shape[::-1], table.data, table.indices, table.indptr)


def _sharing(kind: type, shape: tuple[int, ...], data: Array, indices: Array, indptr: Array) -> Any:
    """A sparse array on these very arrays. scipy's constructor would copy a slice of another."""
    table = kind(shape, dtype=data.dtype)
    table.data, table.indices, table.indptr = data, indices, indptr
    return table
