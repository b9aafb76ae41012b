"""Logistic regression as a scikit-learn estimator."""

import warnings
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd

from ..maths.checks import Array
from ..maths.model import sigmoid
from ..maths.multiclass import log_softmax, softmax
from ..maths.objective import loss
from . import messages
from .blocks import slices
from .classifier import Classifier, costs_digits
from .fitting import Fit, penalised_fit, penalised_search, unpenalised_fit
from .inputs import check_columns
from .objective import Objective
from .problem import Problem, problem_of
from .separation import SeparationWarning
from .summary import summary_table
from .threads import threads_for

CACHED_ROWS = 8000  # whose probabilities can be worked out without leaving the cache


class LogisticRegression(Classifier):
    """Minimises the sum of the losses plus l2 / 2 times the squared weights.

    l2: above 0 is the MAP fit; 0 is the maximum-likelihood fit, or a `SeparationError` where
        none exists; None is that fit too, or where none exists a `SeparationWarning` and the
        MAP fit under a weak prior.
    multiclass: "softmax", or "ovr" for one class against all. Two classes ignore it.

    A fit sets `classes_`, `coef_`, `intercept_`, `log_likelihood_`, `converged_`,
    `separated_` (None if l2 is above 0) and `redundant_columns_`.

    >>> X, y = [[0]] * 4 + [[1]] * 6, [1, 0, 0, 0, 1, 1, 1, 1, 0, 0]
    >>> model = LogisticRegression().fit(X, y)
    >>> model.predict_proba([[0], [1]])[:, 1].round(3)
    array([0.25 , 0.667])
    >>> model.summary()["odds_ratio"].round(3).to_dict()
    {'intercept': 0.333, 'x0': 6.0}
    """

    def __init__(self, l2: float | None = None, multiclass: str = "softmax") -> None:
        self.l2 = l2
        self.multiclass = multiclass

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Find the weights. X has no column of ones; a row of weight w counts as w rows."""
        self.__dict__.pop("classes_", None)  # a failed refit must not leave half a model in use
        self._check_settings()
        with threads_for(X):
            problem = problem_of(X, y, sample_weight)
            with problem.arithmetic():
                return self._adopt(problem, self._fits(problem))

    def decision_function(self, X: Any) -> Array:
        """The scores: shape (m,) for two classes, else (m, K)."""
        self._check_fitted()
        origin, intercepts = self._far_origin or (None, self.intercept_)
        scores = self._linear_scores(X, self.coef_.T, intercepts, origin, accept_sparse=True)
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Array:
        """The most probable class of each row."""
        scores = self.decision_function(X)
        return self.classes_.take(scores > 0) if scores.ndim == 1 else self._best_classes(scores)

    def predict_proba(self, X: Any) -> Array:
        """P(y = k | x), with a column for each of `classes_`."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            P = np.array([-scores, scores])
            for run in slices(len(scores), CACHED_ROWS):
                P[:, run] = sigmoid(P[:, run])
            return P.T
        return softmax(self._log_weights(scores))

    def predict_log_proba(self, X: Any) -> Array:
        """The log of `predict_proba`, finite even where that rounds to 0."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            return -loss(scores, np.array([[0], [1]])).T
        return log_softmax(self._log_weights(scores))

    def summary(self) -> pd.DataFrame:
        """The coefficients, intercept first; with inference if the fit is maximum likelihood.

        More than two classes give a block of rows for each: against the first class under
        softmax, against the rest under "ovr". `attrs["notes"]` holds the lines printed above.
        """
        self._check_fitted()
        theta, classes = np.vstack([self.intercept_, self.coef_.T]), self.classes_.tolist()
        if len(classes) > 2 and not self._is_ovr:
            theta, classes = theta[:, 1:] - theta[:, :1], classes[1:]
        errors = [covariance.standard_errors() for covariance in self._covariances]
        columns = self._columns or [f"x{j}" for j in range(self.coef_.shape[1])]
        first = "(intercept)" if "intercept" in columns else "intercept"
        return summary_table(
            theta,
            np.hstack(errors) if errors else None,
            [first, *columns],
            classes if len(self.classes_) > 2 else None,
            self._notes,
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _check_settings(self) -> None:
        if self.l2 is not None and not (isinstance(self.l2, Real) and 0 <= float(self.l2) < np.inf):
            raise ValueError(f"l2 must be None or a finite number, 0 or more, not {self.l2!r}.")
        if self.multiclass not in ("softmax", "ovr"):
            raise ValueError(f"multiclass must be 'softmax' or 'ovr', not {self.multiclass!r}.")

    def _tasks(self, problem: Problem) -> list[tuple[Objective, list[Any]]]:
        """Each objective to fit, with the names of its classes."""
        labels = problem.classes.tolist()
        if len(labels) == 2 or self.multiclass == "softmax":
            return [(problem.objective, labels)]
        return [(problem.against_rest(k), [name]) for k, name in enumerate(labels)]

    def _fits(self, problem: Problem) -> list[Fit]:
        tasks = self._tasks(problem)
        if self.l2:
            searches = (penalised_search(problem, task, self.l2) for task, _ in tasks)
            return [penalised_fit(problem, search, self.l2) for search in searches]
        problem.check_testable(tasks[0][0].classes)
        return [unpenalised_fit(problem, *task, strict=self.l2 == 0) for task in tasks]

    def _log_weights(self, scores: Array) -> Array:
        """Logs of numbers in proportion to the probabilities."""
        return -loss(scores, np.array(1)) if self._is_ovr else scores

    def _adopt(self, problem: Problem, fits: list[Fit]) -> Self:
        if problem.complaint and not all(fit.converged for fit in fits):
            raise ValueError(problem.complaint)
        check_columns(self, problem.source, problem.table, reset=True)
        theta = fits[0].theta if len(fits) == 1 else np.hstack([fit.theta for fit in fits])
        if fits[0].theta.shape[1] > 1:
            theta = theta - theta.mean(axis=1, keepdims=True)
        raw, centre = problem.units.to_user(theta), problem.units.centre
        self.intercept_, self.coef_ = raw[0], np.ascontiguousarray(raw[1:].T)
        self._far_origin = (centre, theta[0]) if costs_digits(centre, raw[1:]) else None
        self.log_likelihood_ = sum(fit.log_likelihood for fit in fits)
        self.converged_ = all(fit.converged for fit in fits)
        separations = [str(fit.separation) for fit in fits if fit.separation]
        self.separated_ = None if self.l2 else bool(separations)
        found = fits[0].redundant
        self.redundant_columns_ = {
            problem.column(j): tuple(map(problem.column, parts)) for j, parts in found.items()
        }
        covariances = [fit.covariance for fit in fits if fit.covariance]
        self._covariances = covariances if len(covariances) == len(fits) else []
        self._columns = list(getattr(problem.source, "columns", ()))
        self._is_ovr = len(fits) > 1
        self.classes_ = problem.classes
        self._notes = [
            messages.modelled(self.classes_.tolist(), self._is_ovr),
            messages.penalty(self.l2, bool(separations)),
            *separations,
        ]
        self._warn(separations)
        return self

    def _warn(self, separations: list[str]) -> None:
        if separations:
            warnings.warn(" ".join([*separations, messages.SEPARATED]), SeparationWarning, 4)
        if self.redundant_columns_:
            self._notes.append(messages.redundancy(self.redundant_columns_, bool(separations)))
            warnings.warn(self._notes[-1], messages.RedundantColumnWarning, 4)
        if not self.converged_:
            self._notes.append(messages.UNFINISHED)
            warnings.warn(messages.UNFINISHED, messages.UnfinishedFitWarning, 4)
