"""A centre and a scale for each column: typical values, which an outlier cannot move."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..maths.checks import Array
from .sampling import spread_rows

PROBED_ROWS, PROBED_CELLS = 255, 8000
SCANNED_CELLS = 20_000
# With fewer values off the centre, an outlier could set the scale. An indicator's 1 needs no more.
WITNESSES = 3


@dataclass(frozen=True)
class Units:
    """Column j of the design is (X[:, j] - centre[j]) / scale[j]."""

    centre: Array
    scale: Array

    @cached_property
    def are_mild(self) -> bool:
        """Whether X can be multiplied first and standardised afterwards, losing few digits."""
        near = np.abs(self.centre) <= 1e4 * self.scale
        return bool(np.all(near & (self.scale > 1e-100) & (self.scale < 1e100)))

    @property
    def offsets(self) -> Array:
        """How far each column of the design was from 0, in its own units."""
        return np.abs(self._shifts) * self._factors

    def standardise(self, X: Array, dtype: type = np.float64) -> Array:
        """The rows of the design, with their column of ones."""
        # numpy is slow along short rows, and slow to transpose.
        by_columns = X.shape[1] < 24 or X.strides[0] < X.strides[1]
        Z: Array = np.empty((len(X), X.shape[1] + 1), dtype, "F" if by_columns else "C")
        Z[:, 0] = 1
        if dtype is np.float64 or self.fit_single_precision:
            Z[:, 1:] = X
            Z -= self._shifts.astype(dtype, copy=False)
            Z *= self._factors.astype(dtype, copy=False)
        else:
            np.divide(X - self.centre, self.scale, out=Z[:, 1:])
        return Z

    def to_user(self, theta: Array) -> Array:
        """The theta that gives the same scores on [1, X]."""
        raw = theta * self._factors[:, None]
        raw[0] -= self.centre @ raw[1:]
        return raw

    def ridge(self, l2: float) -> Array:
        """The penalty on each row of theta that equals l2 on the user's weights."""
        ridge = l2 * np.minimum(self._factors[:, None], 1e100) ** 2
        ridge[0] = 0
        return ridge

    def standard_sums(self, sums: Array, products: Array) -> Array:
        """Z.T @ r, from the sums of r and from X.T @ r."""
        pulled = np.empty((len(products) + 1, len(sums)))
        pulled[0] = sums
        np.subtract(products, self.centre[:, None] * sums, out=pulled[1:])
        pulled *= self._factors[:, None]
        return pulled

    @cached_property
    def _factors(self) -> Array:
        return np.concatenate([[1.0], 1 / self.scale])

    @cached_property
    def _shifts(self) -> Array:
        return np.concatenate([[0.0], self.centre])

    @cached_property
    def fit_single_precision(self) -> bool:
        """Whether X keeps digits enough in single precision before it is standardised."""
        near = np.abs(self.centre) <= 20 * self.scale
        return bool(np.all(near & (self.scale > 1e-20) & (self.scale < 1e20)))


def dense_units(X: Array) -> Units:
    """The median of some rows, and their median distance from it where that is not 0."""
    count = min(max(PROBED_CELLS // X.shape[1], 11), PROBED_ROWS)
    probe = X if len(X) <= count else X[spread_rows(len(X), count)]
    probe = np.array(probe.T, dtype=float, order="C")
    probe.sort()
    centre = probe[:, probe.shape[1] // 2].copy()
    distances = np.abs(probe - centre[:, None])
    distances.sort()
    rounding = 1e-15 * np.abs(centre)  # 0.1 + 0.2 is no different from 0.3
    ties = (distances <= rounding[:, None]).sum(axis=1)
    scale = distances[np.arange(len(centre)), (ties + probe.shape[1] - 1) // 2]
    is_unsure = (ties > count - WITNESSES) & (scale != 1)
    if len(X) > count and is_unsure.any():
        seen, distance = _first_distances(X, np.flatnonzero(is_unsure), centre, rounding)
        scale[seen] = distance
    # A constant column is all zeros in the design, whatever its scale.
    return Units(centre, np.where(scale == 0, np.where(centre, np.abs(centre), 1), scale))


def _first_distances(X: Array, flat: Array, centre: Array, rounding: Array) -> tuple[Array, Array]:
    """The `flat` columns that vary, and the median of their first distances from the centre."""
    columns, distances, counts, start = [], [], np.zeros(X.shape[1], dtype=int), 0
    while flat.size and start < len(X):
        stop = start + max(SCANNED_CELLS // (len(flat) + 8), 1)
        reach = np.abs(X[start:stop][:, flat] - centre[flat])
        found = np.flatnonzero(reach > rounding[flat])
        columns.append(flat[found % len(flat)])
        distances.append(reach.take(found))
        counts += np.bincount(columns[-1], minlength=len(counts))
        is_sure = counts >= WITNESSES
        is_sure[columns[-1][distances[-1] == 1]] = True
        flat, start = flat[~is_sure[flat]], stop
    every, seen = np.concatenate(distances), np.flatnonzero(counts)
    middles = (counts.cumsum() - counts // 2 - 1)[seen]
    return seen, every[np.lexsort([every, np.concatenate(columns)])[middles]]
