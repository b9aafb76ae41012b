"""Cut a table into blocks of rows, and read them by the quickest route."""

import math
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ..maths.checks import Array
from .threads import each

Rows = slice | Array

BLOCK_CELLS = 600_000  # a block stays in the cache between its two products
CHUNK_CELLS = 100_000  # the rows copied at one time for a Gram matrix
# OpenBLAS first copies a matrix into its own layout, which takes longer than a product with a few
# columns. Its AVX-512 kernels skip the copy within these limits.
DIRECT_PRODUCTS, DIRECT_SCORES, DIRECT_WIDTH = 1_000_000, 1200, 32
MOST_THIN_COLUMNS, LEAST_CUT_CELLS = 16, 50_000


def slices(count: int, size: int) -> list[slice]:
    """Equal runs of at most `size` that cover range(count)."""
    size = -(-count // max(-(-count // size), 1)) or 1
    return [slice(start, start + size) for start in range(0, count, size)]


def chosen(table: Any, rows: Rows) -> Array:
    """table[rows]; `take` is faster than an index, but only on a contiguous array."""
    if isinstance(rows, slice) or not isinstance(table, np.ndarray) or not table.flags.forc:
        return table[rows]
    return table.take(rows, 0) if table.flags.c_contiguous else table.T.take(rows, 1).T


def whole_product(table: Array, theta: Array) -> Array:
    """table @ theta in column-major order, while other threads run, as in `weighted_sums`."""
    return (np.dot if table.flags.forc else np.matmul)(theta.T, table.T).T


def row_products(table: Array, theta: Array) -> Array:
    """The same, in parts where that is quicker on one thread. BLAS cannot share those out."""
    (height, width), columns = table.shape, theta.shape[1]
    parts = _thin_parts(table, columns, DIRECT_SCORES)
    if parts == 1 or width < DIRECT_WIDTH:
        return whole_product(table, theta)
    scores = np.empty((height, columns), np.result_type(table, theta), "F")
    slopes, (stack, rest) = np.ascontiguousarray(theta.T), _stacked(table, parts)
    for rows, out in zip((stack, rest), _stacked(scores, parts), strict=True):
        np.matmul(slopes, rows.mT, out=out.mT)
    return scores


def weighted_sums(weights: Array, table: Array) -> Array:
    """table.T @ weights, while other threads run.

    `@` holds the interpreter's lock unless its result has over 500 numbers. `np.dot` does not,
    but it would copy a block of a column-major array: that is multiplied as a stack of parts.
    """
    parts = _thin_parts(table, weights.shape[1])
    if parts == 1 and table.flags.forc:
        return np.dot(weights.T, table).T
    parts = max(parts, 500 // (table.shape[1] * weights.shape[1]) + 1)
    (stack, rest), (their_weights, rest_weights) = _stacked(table, parts), _stacked(weights, parts)
    return ((their_weights.mT @ stack).sum(axis=0) + rest_weights.T @ rest).T


def tiled_gram(
    rows_of: Callable[[slice], Array], chunks: list[slice], width: int, dtype: type
) -> Array:
    """A Gram matrix, chunk by chunk. Threads share out its tiles, so they need no copies."""
    gram: Array = np.zeros((width, width), dtype)
    panels = slices(width, max(width // 4 + 1, 300))
    tiles = [*combinations(panels, 2), *zip(panels, panels, strict=True)]

    def add(chunk: Array, tile: tuple[slice, slice]) -> None:
        gram[tile] += chunk[:, tile[0]].T @ chunk[:, tile[1]]

    for chunk in chunks:
        each(partial(add, rows_of(chunk)), tiles)
    for rows, columns in combinations(panels, 2):
        gram[columns, rows] = gram[rows, columns].T
    return gram


def _thin_parts(table: Array, columns: int, most_scores: float = math.inf) -> int:
    """Into how many parts to cut a product with a few columns, for BLAS to read them in place."""
    if not 1 < columns <= MOST_THIN_COLUMNS or table.size < LEAST_CUT_CELLS:
        return 1
    rows = min(DIRECT_PRODUCTS / table.shape[1], most_scores) // columns
    return math.ceil(len(table) / rows) if rows >= 32 else 1


def _stacked(rows: Array, parts: int) -> tuple[Array, Array]:
    """Views of equal parts as one stack, and of the rows left over."""
    size = len(rows) // parts
    return rows[: size * parts].reshape(parts, size, rows.shape[1]), rows[size * parts :]
