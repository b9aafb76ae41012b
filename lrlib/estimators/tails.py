"""How heavy the columns' tails are, which says how many rows a fair sample needs."""

from typing import NamedTuple

import numpy as np

from ..maths.checks import Array


class Tails(NamedTuple):
    """Estimates of each column's sum of squares, and of its kurtosis (NaN if it was all 0)."""

    squares: Array
    kurtoses: Array


def tails_of(probe: Array, height: int) -> Tails:
    """From a few of a design's `height` rows."""
    squares = np.square(probe)
    sums = np.ones(len(probe)) @ squares
    kurtoses = len(probe) * np.einsum("ij,ij->j", squares, squares) / sums**2
    # A value that the probe missed counts as half a row.
    return Tails((sums + 0.5) * height / len(probe), kurtoses)
