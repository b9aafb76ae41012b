"""What the logistic and the generative classifiers have in common."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score
from sklearn.utils.validation import column_or_1d

from ..maths.checks import Array
from .blocks import slices, whole_product
from .inputs import as_numeric_table, check_columns, check_finite, is_surely_finite
from .lazy_rows import frame_rows

SCORED_CELLS = 200_000  # a block stays in the cache, and is long enough to share among threads


class Classifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier that is fitted once it has `classes_`."""

    classes_: Array

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows, by weight, whose class is predicted correctly."""
        predicted, labels = self.predict(X), column_or_1d(np.asarray(y))
        if self.classes_.dtype.kind in "fO" and not isinstance(self.classes_[0], str):
            # scikit-learn refuses fractions, and numbers held as objects: number the labels.
            both = np.concatenate([predicted, labels], dtype=object)
            if not any(isinstance(label, str) or pd.isna(label) for label in pd.unique(both)):
                predicted, labels = np.split(pd.factorize(both)[0], [len(predicted)])
        return float(accuracy_score(labels, predicted, sample_weight=sample_weight))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            name = type(self).__name__
            raise NotFittedError(f"This {name} is not fitted yet: call fit(X, y) first.")

    def _best_classes(self, scores: Array) -> Array:
        """The first class of each row's highest score."""
        K = scores.shape[1]
        if K == 2:
            return self.classes_.take(scores[:, 1] > scores[:, 0])
        if K > 100 or len(scores) < 1000 or not scores.flags.f_contiguous:
            return self.classes_.take(scores.argmax(axis=1))
        # argmax would go row by row, while these take whole columns.
        is_best = scores == scores.max(axis=1, keepdims=True)
        ranks = (is_best * np.arange(K, 0, -1, dtype=np.uint8)).max(axis=1)
        return self.classes_.take(K - ranks, mode="wrap")

    def _linear_scores(
        self, X: Any, slopes: Array, intercepts: Array, origin: Array | None, accept_sparse: bool
    ) -> Array:
        """(X - origin) @ slopes + intercepts, with X checked on the way."""
        table = frame_rows(X) or as_numeric_table(X, accept_sparse, finite=False)
        check_columns(self, X, table, reset=False)
        with np.errstate(invalid="ignore"):
            scores = _product(table, slopes, origin)
        # A NaN or infinity in X shows in the scores, unless BLAS skips a column of weight 0.
        if not (is_surely_finite(scores) and slopes.any(axis=1).all()):
            check_finite(X, table)
        scores += intercepts
        return scores


def costs_digits(origin: Array, slopes: Array) -> bool:
    """Whether rows near the origin lose digits unless it is subtracted before the product."""
    return bool((np.abs(origin) @ np.abs(slopes)).max() > 1e4)


def _product(table: Any, slopes: Array, origin: Array | None) -> Array:
    if sparse.issparse(table):
        if origin is not None:
            ones = sparse.csr_array(np.ones((table.shape[0], 1)))
            table = sparse.csr_array(table) - ones @ sparse.csr_array(origin[None])
        return table @ slopes
    if origin is None and isinstance(table, np.ndarray) and table.dtype == float:
        return whole_product(table, slopes)
    scores = np.empty((len(table), slopes.shape[1]), order="F")
    for run in slices(len(table), max(SCORED_CELLS // len(slopes), 16)):
        scores[run] = (table[run] if origin is None else table[run] - origin) @ slopes
    return scores
