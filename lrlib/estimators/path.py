"""One data set fitted under many penalties."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import numpy as np

from ..maths.checks import Array, check_positive
from .factor import Factor, Guess
from .fitting import penalised_fit, penalised_search
from .logistic import LogisticRegression
from .problem import problem_of
from .solver import Search
from .threads import threads_for


def regularization_path(
    X: Any, y: Any, l2s: Iterable[float], sample_weight: Any = None, multiclass: str = "softmax"
) -> list[LogisticRegression]:
    """A fitted model for each penalty, in the order given. Each fit starts from the last.

    >>> X, y = [[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 1, 1]
    >>> [model.coef_.round(2).item() for model in regularization_path(X, y, [0.1, 1, 10])]
    [2.67, 1.12, 0.32]
    """
    penalties = np.array(list(l2s), dtype=float)
    check_positive(penalties, "Every l2 of a path")
    models = [LogisticRegression(l2, multiclass) for l2 in penalties.tolist()]
    if not models:
        return models
    models[0]._check_settings()
    with threads_for(X):
        problem = problem_of(X, y, sample_weight)
        objectives = [objective for objective, _ in models[0]._tasks(problem)]
        searches: list[Search] = []
        last = 0.0
        for index in np.argsort(-penalties):  # the strongest penalty is the easiest fit
            l2 = penalties[index]
            ridges = problem.units.ridge(last), problem.units.ridge(l2)
            starts = [_carried_over(search, *ridges) for search in searches]
            with problem.arithmetic():
                searches = [
                    penalised_search(problem, objective, l2, start)
                    for objective, start in zip_longest(objectives, starts)
                ]
            last = l2
            models[index]._adopt(problem, [penalised_fit(problem, found, l2) for found in searches])
    return models


def _carried_over(search: Search, old: Array, new: Array) -> Guess:
    """The next start. Where the old ridge hardly shaped the Hessian, that serves again."""
    theta, guide = search.theta, search.guide
    if not isinstance(guide, Factor):
        return Guess(theta)
    if (old.T / guide.diagonal.reshape(-1, len(old))).max() > guide.least_eigenvalue / 5:
        return Guess(theta)
    return Guess(theta - guide.solve((new - old) * theta), guide)
