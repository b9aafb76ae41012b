"""Seeded tables drawn from a softmax model, and a judge of the fits to them."""

import numpy as np
from scipy import sparse

from lrlib import add_intercept, softmax

AWKWARD = ["rare column", "rare class", "sorted", "heavy weights", "heavy tails", "offsets"]
AWKWARD += ["nearly equal columns", "single precision", "sparse", "heavy tails and weights"]
AWKWARD += ["twins but for a few rows", "unseen outlier", "no signal"]


def table(seed, classes=2, strength=1, rows=150, columns=4, common=1):
    """A strength of 100 makes the classes separated. `common` sizes the columns' shared factor."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + common * rng.normal(size=(rows, 1))
    P = softmax(strength * X @ rng.normal(size=(columns, classes)) / columns**0.5)
    return X, (P.cumsum(axis=1)[:, :-1] < rng.random((rows, 1))).sum(axis=1), rng


def distance_in_standard_errors(model, X, y, weights=1):
    """The root of the Newton decrement, which bounds that distance for every coefficient."""
    P, X = model.predict_proba(X), X.toarray() if sparse.issparse(X) else np.asarray(X, float)
    scale = X.std(axis=0)
    Z, K = add_intercept((X - X.mean(axis=0)) / scale), P.shape[1]
    ridge = (model.l2 or 0) * np.r_[0, scale**-2]
    used = range(1, K)  # with no penalty, class 0 of the softmax can stay where it is
    theta = np.c_[model.intercept_, model.coef_ * scale][1 - K :]
    slope = ((weights * (P - np.eye(K)[y]).T)[used] @ Z + ridge * theta).ravel()
    H = np.block(
        [[(Z.T * weights * P[:, k] * ((k == j) - P[:, j])) @ Z for j in used] for k in used]
    )
    H += np.diag(np.tile(ridge, len(used)))
    return np.sqrt(slope @ np.linalg.solve(H, slope))


def awkward_table(kind, classes, common, rows=50_000, columns=10):
    X, y, rng = table(8, classes, rows=rows, columns=columns, common=common)
    weights, few = np.ones(len(y)), rng.choice(len(y), 2 * classes, replace=False)
    if kind == "rare column":
        X[:, 0], X[few, 0], y[few] = 0, 1, np.arange(len(few)) % classes
    elif kind == "rare class":
        y[y == 0], y[rng.choice(len(y), 25)] = 1, 0
    elif kind == "sorted":
        X, y = X[np.lexsort([X[:, 0], y])], np.sort(y)
    elif kind == "heavy weights":
        weights[few], weights[::7] = 1e6, 0
    elif kind == "heavy tails":
        X[:, :3] = np.exp(3 * X[:, :3])
    elif kind == "heavy tails and weights":
        X[:, :3], weights[few] = np.exp(3 * X[:, :3]), 1e6
    elif kind == "twins but for a few rows":
        X[:, 1] = X[:, 0]
        X[few, 1], y[few] = X[few, 1] + 1, np.arange(len(few)) % classes
    elif kind == "unseen outlier":
        X[few[0], 0] = 1e6
    elif kind == "no signal":
        X = np.tile(X[: len(X) // classes], (classes, 1))
        y, weights = np.arange(len(X)) * classes // len(X), weights[: len(X)]
    elif kind == "offsets":
        X += 10.0 ** (np.arange(columns) % 10) / 10
    elif kind == "nearly equal columns":
        X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
    elif kind == "single precision":
        X = np.asfortranarray(X + 100, dtype=np.float32)
    elif kind == "sparse":
        X = sparse.csr_array(X * (X > 2))
    return X, y, weights
