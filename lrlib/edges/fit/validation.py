"""How well the model predicts rows that it was not fitted on."""

import warnings
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tqdm import tqdm

from ...estimators.blocks import chosen
from ...estimators.fitting import PRIOR_SD
from ...estimators.logistic import LogisticRegression
from ...maths.history import ConvergenceWarning
from ..tables.labels import listed

FOLDS = 5
SCORES = ["accuracy", "log_loss", "baseline_accuracy", "baseline_log_loss"]


def cross_validate(
    fitted: LogisticRegression, features: pd.DataFrame, target: pd.Series, notes: list[str]
) -> dict[str, Any] | None:
    """Accuracy and log loss over stratified folds, beside those of a guess from class shares."""
    X = features.to_numpy()
    y, classes = pd.factorize(target, sort=True)
    sizes = np.bincount(y)
    if (sizes > 1).sum() < 2:
        notes.append("There is no cross-validation: it needs two classes with two rows each.")
        return None
    if (sizes == 1).any():
        notes.append(
            "A class with one row cannot be both learnt and tested, so cross-validation always "
            f"trains on it and never scores it: {listed(classes[sizes == 1])}."
        )
    folds = _folds(X, y)
    scores, with_prior, unconverged = [], 0, 0
    for test in tqdm(folds, "Cross-validating", unit="fold", delay=2, leave=False, disable=None):
        train = np.delete(np.arange(len(y)), test)
        # The fit to all rows has told of separation and redundant columns already.
        with warnings.catch_warnings(record=True, action="always") as caught:
            model = _like(fitted).fit(chosen(X, train), y[train])
        unconverged += any(issubclass(each.category, ConvergenceWarning) for each in caught)
        with_prior += bool(fitted.separated_ or model.separated_)
        shares = np.log(np.bincount(y[train]) / len(train))
        guess = np.broadcast_to(shares, (len(test), len(shares)))
        scores.append(
            [*_scores(model.predict_log_proba(chosen(X, test)), y[test]), *_scores(guess, y[test])]
        )
    if unconverged:
        notes.append(f"The fit did not converge in {unconverged} of the {len(folds)} folds.")
    means = np.average(scores, axis=0, weights=[len(test) for test in folds])
    result = dict(zip(SCORES, means.tolist(), strict=True))
    if result["log_loss"] > result["baseline_log_loss"] + 1e-6:
        notes.append(
            "On unseen rows the model's log loss is worse than that of the class shares alone, so "
            "do not trust its probabilities. Fewer columns or a penalty (--l2) may help."
        )
    return {
        "folds": len(folds),
        "rows": sum(map(len, folds)),
        "folds_with_prior": with_prior,
        **result,
    }


def _like(fitted: LogisticRegression) -> Any:
    """The reported model, unfitted. Naming its prior spares each fold a proof of separation."""
    if fitted.separated_:
        return make_pipeline(StandardScaler(), LogisticRegression(l2=PRIOR_SD**-2))
    return LogisticRegression(l2=fitted.l2 or None)


def _folds(X: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    """The test rows of each fold. Every fold leaves some of every class to train on."""
    # Sorting by content first gives the same folds in whatever order the rows and columns came.
    content = reduce(np.add, map(pd.util.hash_array, X.T))
    sizes = np.bincount(y)
    rows = np.lexsort((content, y))
    rows = rows[sizes[y[rows]] > 1]
    splitter = StratifiedKFold(min(FOLDS, sizes.max()), shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of classes under FOLDS
        return [rows[test] for _, test in splitter.split(rows, y[rows])]


def _scores(log_proba: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Accuracy and log loss. scikit-learn's `log_loss` would clip a confident mistake."""
    return np.mean(log_proba.argmax(axis=1) == y), -np.mean(log_proba[np.arange(len(y)), y])
