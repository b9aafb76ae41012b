"""The design of a large array, which is read in place."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ..maths.checks import Array
from .blocks import Rows, chosen, row_products, slices, weighted_sums
from .design import COPIED_CELLS, NARROW_WIDTH, SMALL_CELLS, Design, RoughDesign, RowRule
from .lazy_rows import LARGE_CELLS, lazily
from .threads import each, total
from .units import Units, dense_units


class DenseDesign(Design):
    """The intercept, centres and scales are applied to theta and to sums, not to X."""

    def __init__(self, X: Any, units: Units) -> None:
        self.table, self.units = X, units
        self.height, self.width = X.shape[0], X.shape[1] + 1

    @property
    def is_read_raw(self) -> bool:
        """Whether blocks of X can be multiplied as they are."""
        return self.table.dtype == np.float64 and self.units.are_mild

    def runs(self, columns: int = 1) -> list[slice]:
        runs = super().runs(columns)
        if (itemsize := self.table.dtype.itemsize) >= 8 or len(runs) == 1:
            return runs
        # Narrower numbers are copied a block at a time, and leave less room for that.
        room = self.height * (self.table.shape[1] * itemsize - 5) // (48 * (self.width + 9))
        return slices(self.height, min(max(room, runs[0].stop // 2), runs[0].stop))

    def scores(self, theta: Array) -> Array:
        raw = self.units.to_user(theta)
        scores = row_products(self.table, raw[1:].astype(self.table.dtype, copy=False))
        scores += raw[0]
        return scores

    def pull(self, residuals: Array) -> Array:
        products = weighted_sums(residuals.astype(self.table.dtype, copy=False), self.table)
        return self.units.standard_sums(residuals.sum(axis=0), products)

    def sweep(self, runs: list[slice], of_scores: RowRule, theta: Array) -> Array:
        if not self.units.are_mild:
            return super().sweep(runs, of_scores, theta)
        raw = self.units.to_user(theta)
        intercepts, slopes = raw[0], raw[1:]

        def of_block(run: slice) -> Array:  # in the units of X, which are undone once for all
            X = self.table[run].astype(float, copy=False)
            scores = row_products(X, slopes)
            scores += intercepts
            residuals = of_scores(scores, run)
            return np.concatenate([residuals.sum(axis=0)[None], weighted_sums(residuals, X)])

        sums = total(of_block, runs)
        return self.units.standard_sums(sums[0], sums[1:])

    def dense(self, rows: Rows, dtype: type = np.float64) -> Array:
        return self.units.standardise(chosen(self.table, rows), dtype)

    def take(self, rows: Rows) -> Design:
        if self.units.are_mild:
            return DenseDesign(chosen(self.table, rows).astype(float, copy=False), self.units)
        return Design(self.dense(rows))

    def view(self, rows: Rows) -> Design:
        return DenseDesign(lazily(self.table, rows), self.units)

    def row_squares(self, weights: Array) -> Array:
        if not self.is_read_raw:
            return super().row_squares(weights)
        centre, raw = self.units.centre, weights[1:] / self.units.scale**2

        def of_block(run: slice) -> Array:  # multiplied out, which spares standardising
            X = self.table[run]
            return np.square(X) @ raw - X @ (2 * centre * raw) + (centre**2 @ raw + weights[0])

        return np.concatenate(each(of_block, self._half_runs()))

    def moments(self, shares: Callable[[slice], Array]) -> tuple[Array, Array]:
        if not self.is_read_raw:
            return super().moments(shares)

        def of_block(run: slice) -> Array:
            X = self.table[run]
            return np.hstack([weighted_sums(shares(run), part) for part in (X, np.square(X))])

        means, squares = total(of_block, self._half_runs()).T
        variances = np.maximum(squares - means**2, 0) / self.units.scale**2
        means = (means - self.units.centre) / self.units.scale
        return np.append(1, means)[:, None], np.append(0, variances)[:, None]

    @cached_property
    def rough(self) -> Design | None:
        if self.table.size > LARGE_CELLS:
            return None
        return RoughDesign(self.dense(slice(None), np.float32))

    def _half_runs(self) -> list[slice]:
        """Blocks that stay in the cache beside their squares."""
        return slices(self.height, self.runs()[0].stop // 2 + 1)


def rough_blocks(design: Design, room: float) -> tuple[list[slice], dict[int, Design]]:
    """The blocks of a dense design; and by their starts, those to be read in single precision.

    Copies of a large table's blocks take no more than `room` times its memory.
    """
    if rough := design.rough:
        return rough.runs(), {run.start: rough.take(run) for run in rough.runs()}
    runs, X = design.runs(), design.table
    is_single = isinstance(X, np.ndarray) and X.dtype == np.float32
    if is_single and isinstance(design, DenseDesign) and design.units.fit_single_precision:
        return runs, {run.start: design.view(run) for run in runs}
    copied = runs[: int(len(runs) * room * X.dtype.itemsize / 4)]
    copies = each(lambda run: RoughDesign(design.dense(run, np.float32)), copied)
    return runs, {run.start: copy for run, copy in zip(copied, copies, strict=True)}


def dense_design(X: Any, classes: int) -> tuple[Design, Units]:
    """The design of an array, and the units that lead back to it."""
    units = dense_units(X)
    design = DenseDesign(X, units)
    if classes > 2:
        design.roomy_cells = COPIED_CELLS  # their Hessians need the room
    # A copy repays many Hessians in double precision, which only a narrow table gets.
    is_wide = design.width > (NARROW_WIDTH if classes == 2 else 64)
    if X.size <= (SMALL_CELLS if is_wide and design.is_read_raw else COPIED_CELLS):
        return Design(units.standardise(X)), units
    return design, units
