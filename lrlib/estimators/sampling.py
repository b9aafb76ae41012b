"""Choose rows in the same way every time, so that a fit always repeats."""

import numpy as np

from ..maths.checks import Array

_LOTS = np.random.default_rng(0).uniform(1e-6, 1, 65_537)  # a prime period, which no table shares


def patternless(count: int) -> Array:
    """A fixed vector that stands in for a random direction."""
    return np.sin(np.arange(1, count + 1) ** 2)


def spread_rows(count: int, size: int) -> Array:
    """One row from each of `size` equal runs, placed so that no period of the rows shows."""
    if size >= count:
        return np.arange(count)
    runs = np.arange(size)
    return ((runs + runs * runs * 0.6180339887 % 1) * (count / size)).astype(np.intp)


def draw(importance: Array, size: float) -> tuple[Array, Array]:
    """About `size` rows, each with a chance in proportion to its importance; and the chances."""
    gap = max(float(importance.sum()) / size, 1e-300)
    bars, starts = _LOTS[: len(importance)] * gap, range(0, len(importance), len(_LOTS))
    parts = (importance[start : start + len(bars)] for start in starts)
    rows = np.flatnonzero(np.concatenate([part > bars[: len(part)] for part in parts]))
    return rows, np.minimum(importance[rows] / np.float64(gap), 1)
