"""The memory that a fit allocates, over the size of X: python -m benchmarks.memory"""

import tracemalloc
import warnings
from collections.abc import Iterator

import numpy as np

from lrlib import LogisticRegression
from lrlib.maths.checks import Array

from .fit import print_row
from .fit_cases import simulated

SHAPES = [(1_000_000, 50, 2), (1_000_000, 5, 2), (1_000_000, 2, 2), (100_000, 50, 30)]
SHAPES += [(20_000, 500, 2), (10_000, 1_000, 2)]
FORMS = ["Independent", "Raw", "float32", "Weighted", "Partly separated"]


def extra_memory(X: Array, y: Array, weights: Array | None = None) -> float:
    """The most that a fit holds at one time."""
    model = LogisticRegression()
    tracemalloc.start()
    model.fit(X, y, weights)
    extra = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return extra / X.nbytes


def in_each_form(rows: int, columns: int, classes: int) -> Iterator[float]:
    """The extra memory for each of FORMS."""
    X, y = simulated(rows, columns, "independent", classes)
    yield extra_memory(X, y)
    yield extra_memory(*simulated(rows, columns, "raw", classes))
    yield extra_memory(X.astype(np.float32), y)
    yield extra_memory(X, y, np.random.default_rng(0).uniform(0.5, 2, rows))
    X[:, 0] = (y == 1) & (X[:, 0] > 2)
    yield extra_memory(X, y)


def main() -> None:
    """Print a row for each shape."""
    print_row(["Rows x columns", "Classes", *FORMS], is_header=True)
    with warnings.catch_warnings(action="ignore"):
        for rows, columns, classes in SHAPES:
            peaks = (f"{peak:.2f}" for peak in in_each_form(rows, columns, classes))
            print_row([f"{rows:,} x {columns:,}", str(classes), *peaks])


if __name__ == "__main__":
    main()
