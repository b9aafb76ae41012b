"""What every generative classifier does: score each class, then apply Bayes' rule."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

import numpy as np

from ..maths.checks import Array
from ..maths.generative import class_priors
from ..maths.multiclass import log_softmax, softmax
from .classifier import SCORED_CELLS, Classifier
from .inputs import as_classes, as_numeric_table, check_columns
from .threads import each, own_threads

MAX_PARAMETERS = 50_000_000
THREADED_CELLS = 500_000  # below this, starting threads costs more than it saves

Block = tuple[slice, Array, Array, Array | None]


def row_blocks(rows: int, columns: int, least: int = 16) -> Iterator[slice]:
    """Slices that cover the rows, so that no temporary is as large as X."""
    step = max(SCORED_CELLS // columns, least)
    return (slice(start, start + step) for start in range(0, rows, step))


def class_blocks(y: Array, weights: Array | None, columns: int, least: int = 16) -> Iterator[Block]:
    """Each block's rows, the classes in it, its labels renumbered among them, and weights."""
    for rows in row_blocks(len(y), max(columns, int(y.max()) // 4), least):
        present = np.bincount(y[rows]) > 0
        labels = y[rows] if present.all() else (present.cumsum() - 1)[y[rows]]
        yield rows, np.flatnonzero(present), labels, None if weights is None else weights[rows]


def after_zeros(leads: Array) -> Array:
    """Scores from each class's lead over the first. Of two classes, that halves the product."""
    scores = np.empty((len(leads), leads.shape[1] + 1), order="F")
    scores[:, 0], scores[:, 1:] = 0, leads
    return scores


def _threads_for(X: Any) -> AbstractContextManager[None]:
    return own_threads() if getattr(X, "size", 0) > THREADED_CELLS else nullcontext()


def check_model_size(classes: int, width: int, unit: str = "columns") -> None:
    """Refuse a model too large to hold."""
    if classes * width > MAX_PARAMETERS:
        raise ValueError(
            f"{classes:,} classes times {width:,} {unit} is past the limit of {MAX_PARAMETERS:,}."
        )


class GenerativeClassifier(Classifier):
    """A subclass gives `_fit`, `_scores` and, where it is linear, `_linear_weights`."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Estimate each class's prior and distribution. A row of weight w counts as w rows."""
        self.__dict__.pop("classes_", None)  # a failed refit must not leave half a model in use
        with _threads_for(X):
            table = self._table(X)
            check_columns(self, X, table, reset=True)
            classes, labels, weights, kept = as_classes(y, sample_weight, table.shape[0])
            labels = labels.astype(np.intp)
            check_model_size(len(classes), table.shape[1])
            self.priors_ = class_priors(labels, weights)
            self._fit(table if kept is None else table[kept], labels, weights)
        self.classes_ = classes
        return self

    def predict(self, X: Any) -> Array:
        """The most probable class of each row."""
        return self._best_classes(self._checked_scores(X))

    def predict_proba(self, X: Any) -> Array:
        """P(y = k | x), with a column for each of `classes_`."""
        return self._normalised(X, softmax)

    def predict_log_proba(self, X: Any) -> Array:
        """The log of `predict_proba`, finite even where that rounds to 0."""
        return self._normalised(X, log_softmax)

    @property
    def coef_(self) -> Array:
        """The equivalent logistic weights: shape (1, n) for two classes, else (K, n)."""
        return self._logistic_weights()[1:].T

    @property
    def intercept_(self) -> Array:
        """The equivalent logistic intercept: shape (1,) for two classes, else (K,)."""
        return self._logistic_weights()[0]

    def _table(self, X: Any) -> Any:
        return as_numeric_table(X)

    def _fit(self, X: Any, y: Array, weights: Array | None) -> None:
        raise NotImplementedError

    def _scores(self, X: Any) -> Array:
        """log P(x, y = k), up to a constant in each row: shape (m, K)."""
        raise NotImplementedError

    def _linear_weights(self) -> Array:
        """Theta of shape (n + 1, K), in the user's units."""
        raise NotImplementedError

    def _by_blocks(self, X: Any, score: Callable[[Any], Array]) -> Array:
        scores = np.empty((X.shape[0], len(self.priors_)), order="F")

        def fill(rows: slice) -> None:
            scores[rows] = score(X[rows])

        each(fill, list(row_blocks(*X.shape)))
        return scores

    def _checked_scores(self, X: Any) -> Array:
        self._check_fitted()
        with _threads_for(X):
            table = self._table(X)
            check_columns(self, X, table, reset=False)
            return self._scores(table)

    def _normalised(self, X: Any, normalise: Callable[[Array], Array]) -> Array:
        scores = self._checked_scores(X)
        for rows in row_blocks(*scores.shape):
            # numpy reduces a short axis much faster when it is not the contiguous one.
            scores[rows] = normalise(np.asfortranarray(scores[rows]))
        return scores

    def _logistic_weights(self) -> Array:
        self._check_fitted()
        Theta = self._linear_weights()
        if len(self.classes_) == 2:
            return Theta[:, 1:] - Theta[:, :1]
        return Theta - Theta.mean(axis=1, keepdims=True)
