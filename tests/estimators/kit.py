"""Seeded tables drawn from a softmax model."""

import numpy as np

from lrlib import softmax


def table(seed, classes=2, strength=1, rows=150, columns=4, common=1):
    """A strength of 100 makes the classes separated. `common` sizes the columns' shared factor."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + common * rng.normal(size=(rows, 1))
    P = softmax(strength * X @ rng.normal(size=(columns, classes)) / columns**0.5)
    return X, (P.cumsum(axis=1)[:, :-1] < rng.random((rows, 1))).sum(axis=1), rng
