"""Tables that stand in for a large array, and copy only the rows that are asked for."""

from typing import Any

import numpy as np
import pandas as pd

from ..maths.checks import Array
from .blocks import Rows

LARGE_CELLS = 4_000_000  # a table up to this size may be copied
MOST_FRAME_COLUMNS = 300  # each costs a call for every block of rows


class ChosenRows:
    """X[kept], copied only a block at a time."""

    def __init__(self, X: Any, kept: Array) -> None:
        self.X, self.kept, self.dtype = X, kept, X.dtype
        self.shape, self.size = (len(kept), X.shape[1]), len(kept) * X.shape[1]

    def __len__(self) -> int:
        return len(self.kept)

    def __getitem__(self, rows: Rows) -> Array:
        return self.X[self.kept[rows]]


class FrameRows:
    """The columns of a DataFrame, whatever their types, as rows of floats."""

    dtype = np.dtype(float)

    def __init__(self, columns: list[Array]) -> None:
        self.columns = columns
        self.shape, self.size = (len(self), len(columns)), len(self) * len(columns)

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, rows: Rows) -> Array:
        block = np.empty((len(self.columns), len(self.columns[0][rows])))
        for values, column in zip(block, self.columns, strict=True):
            values[:] = column[rows]
        return block.T


def frame_rows(X: Any) -> FrameRows | None:
    """X's rows, if it is a large DataFrame of plain numbers that no one array holds."""
    if not isinstance(X, pd.DataFrame) or X.size <= LARGE_CELLS or X.shape[1] > MOST_FRAME_COLUMNS:
        return None
    if not all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in X.dtypes):
        return None
    columns = [column.to_numpy() for _, column in X.items()]
    return None if np.may_share_memory(X.iloc[:1].to_numpy(), columns[0]) else FrameRows(columns)


def lazily(table: Any, rows: Rows) -> Any:
    """table[rows], with nothing copied yet."""
    if isinstance(table, ChosenRows):
        return ChosenRows(table.X, table.kept[rows])
    if not isinstance(rows, slice):
        return ChosenRows(table, rows)
    if isinstance(table, FrameRows):
        return FrameRows([column[rows] for column in table.columns])
    return table[rows]
