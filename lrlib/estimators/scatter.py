"""The Gram matrix and the class sums of all the rows, roughly, in one reading of the table."""

from typing import NamedTuple

import numpy as np

from ..maths.checks import Array
from .blocks import weighted_sums
from .dense_design import DenseDesign
from .design import Design
from .threads import total


class Scatter(NamedTuple):
    """Weighted sums of the products of the design's columns, and of each class's rows."""

    gram: Array
    class_sums: Array


def scatter_of(
    design: Design, runs: list[slice], y: Array, weights: Array | None, class_totals: Array
) -> Scatter:
    """In single precision, which halves the time. A start needs no more."""
    is_raw = isinstance(design, DenseDesign) and design.units.fit_single_precision
    classes = np.arange(len(class_totals), dtype=y.dtype)[:, None]
    mean_weight = class_totals.sum() / len(y)

    def of_block(run: slice) -> Array:
        X = design.table[run] if is_raw else design.dense(run, np.float32)
        X, members = X.astype(np.float32, copy=False), (y[run] == classes).astype(np.float32)
        if weights is not None:
            roots = np.sqrt(weights[run] / mean_weight).astype(np.float32)
            X, members = X * roots[:, None], members * roots
        return np.hstack([weighted_sums(members.T, X), np.dot(X.T, X)], dtype=float)

    with np.errstate(all="ignore"):
        both = total(of_block, runs, 2 * max(design.height // (32 * design.width), 1))
        sums, gram = np.hsplit(both * mean_weight, [len(classes)])
        if isinstance(design, DenseDesign) and is_raw:
            half = design.units.standard_sums(sums.sum(axis=1), gram)
            sums = design.units.standard_sums(class_totals, sums)
            gram = design.units.standard_sums(sums.sum(axis=1), half.T)
    return Scatter(gram, sums)
