"""Cut a table into blocks of rows, and read them by the quickest route."""

from typing import Any

import numpy as np

from ..maths.checks import Array

Rows = slice | Array

BLOCK_CELLS = 600_000  # a block stays in the cache between its two products
CHUNK_CELLS = 100_000  # the rows copied at one time for a Gram matrix


def slices(count: int, size: int) -> list[slice]:
    """Equal runs of at most `size` that cover range(count)."""
    size = -(-count // max(-(-count // size), 1)) or 1
    return [slice(start, start + size) for start in range(0, count, size)]


def chosen(table: Any, rows: Rows) -> Array:
    """table[rows]; `take` is faster than an index, but only on a contiguous array."""
    if isinstance(rows, slice) or not isinstance(table, np.ndarray) or not table.flags.forc:
        return table[rows]
    return table.take(rows, 0) if table.flags.c_contiguous else table.T.take(rows, 1).T


def row_products(table: Array, theta: Array) -> Array:
    """table @ theta in column-major order, while other threads run, as in `weighted_sums`."""
    return (np.dot if table.flags.forc else np.matmul)(theta.T, table.T).T


def weighted_sums(weights: Array, table: Array) -> Array:
    """table.T @ weights, while other threads run.

    `@` holds the interpreter's lock unless its result has over 500 numbers. `np.dot` does not,
    but it would copy a block of a column-major array: that is multiplied as a stack of parts.
    """
    if table.flags.forc:
        return np.dot(weights.T, table).T
    parts = 500 // (table.shape[1] * weights.shape[1]) + 1
    end = len(table) // parts * parts
    stacks = [a[:end].reshape(parts, end // parts, a.shape[1]) for a in (weights, table)]
    return ((stacks[0].mT @ stacks[1]).sum(axis=0) + weights[end:].T @ table[end:]).T
