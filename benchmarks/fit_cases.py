"""The tables on which fitting is timed."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lrlib import datasets, softmax
from lrlib.maths.checks import Array

Table = tuple[Any, Array]


class Case(NamedTuple):
    """How to make X and y, and the penalty."""

    build: Callable[[], Table]
    l2: float | None


def drawn_labels(signal: Array, rng: np.random.Generator, strength: float = 1.5) -> Array:
    """Labels drawn from the softmax of the signal, scaled to a set strength."""
    P = softmax(strength * (signal - signal.mean(axis=0)) / signal.std(axis=0))
    return (P.cumsum(axis=1)[:, :-1] < rng.random((len(P), 1))).sum(axis=1)


def simulated(
    rows: int, columns: int, kind: str = "independent", classes: int = 2, strength: float = 1.5
) -> Table:
    """Independent, correlated, raw (skewed, in mixed units) or rare (with dummies) columns."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows, columns))
    if kind in ("correlated", "raw"):
        lags = np.abs(np.subtract.outer(np.arange(columns), np.arange(columns)))
        X = X @ np.linalg.cholesky(0.9**lags).T
    if kind == "raw":
        X[:, ::3] = np.exp(X[:, ::3])
    if kind == "rare":
        levels = columns - 10
        shares = np.geomspace(1, 0.002, levels + 1)
        category = rng.choice(levels + 1, rows, p=shares / shares.sum())
        X[:, 10:] = category[:, None] == np.arange(1, levels + 1)
    y = drawn_labels(X @ rng.standard_normal((columns, classes)), rng, strength)
    if kind == "raw":
        X += rng.uniform(0, 10, columns)
        X *= 10 ** rng.uniform(-2, 4, columns)
    return X, y


def counts(rows: int, columns: int, strength: float) -> Table:
    """Independent Poisson counts, some of them mostly 0, standardised."""
    rng = np.random.default_rng(0)
    X = rng.poisson(rng.uniform(0.02, 1, columns), (rows, columns))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return Z, drawn_labels(Z @ rng.standard_normal((columns, 2)), rng, strength)


def embeddings(rows: int, columns: int, classes: int) -> Table:
    """Gaussian classes whose shared covariance has eigenvalues 1, 1/2, 1/3, ... on random axes."""
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=rows)
    X = rng.standard_normal((rows, columns)) + 0.2 * rng.standard_normal((classes, columns))[y]
    axes = np.linalg.qr(rng.standard_normal((columns, columns)))[0]
    return X / np.sqrt(np.arange(1, columns + 1)) @ axes, y


def documents(rows: int, words: int, classes: int, length: int) -> Table:
    """Word counts with Zipf's frequencies; a third of the words follow the class's topic."""
    rng = np.random.default_rng(0)
    topic = rng.integers(classes, size=rows)
    ranks = (words ** rng.random((rows, length))).astype(int) - 1
    topical = rng.random((rows, length)) < 1 / 3
    ranks = np.where(topical, (ranks + 10 + 37 * topic[:, None]) % words, ranks)
    cells = np.repeat(np.arange(rows, dtype=np.int32), length), ranks.ravel().astype(np.int32)
    mislabelled = rng.random(rows) < 0.1
    y = np.where(mislabelled, rng.integers(classes, size=rows), topic)
    return sparse.csr_matrix((np.ones(ranks.size), cells), (rows, words)), y


def scattered(rows: int, columns: int, entries: int) -> Table:
    """A few Gaussian values in each row, in columns drawn at random."""
    rng = np.random.default_rng(0)
    cells = np.arange(rows).repeat(entries), rng.integers(columns, size=rows * entries)
    X = sparse.csr_matrix((rng.standard_normal(rows * entries), cells), (rows, columns))
    return X, drawn_labels(X @ rng.standard_normal((columns, 2)), rng)


def bundled(name: str, target: str | None = None) -> Table:
    """A real table, with its categories one-hot encoded and its units as they come."""
    table = datasets.load(name)
    target = target or table.columns[-1]
    X = pd.get_dummies(table.drop(columns=target), drop_first=True).to_numpy(dtype=float)
    return np.ascontiguousarray(X), pd.factorize(table[target])[0]


USUAL = {
    "tiny": Case(partial(simulated, 200, 5), None),
    "small": Case(partial(simulated, 5_000, 20, "correlated"), None),
    "independent": Case(partial(simulated, 100_000, 50), None),
    "correlated": Case(partial(simulated, 100_000, 50, "correlated"), 1),
    "raw": Case(partial(simulated, 200_000, 30, "raw"), None),
    "rare": Case(partial(simulated, 200_000, 60, "rare"), None),
    "million": Case(partial(simulated, 1_000_000, 50), None),
    "hundred": Case(partial(simulated, 200_000, 100), 1),
    "short": Case(partial(simulated, 3_000, 300), 1),
    "square": Case(partial(simulated, 1_000, 1_000), 1),
    "flat": Case(partial(simulated, 200, 5_000, "correlated"), 1),
    "wide": Case(partial(simulated, 20_000, 500), None),
    "wide-correlated": Case(partial(simulated, 20_000, 500, "correlated"), 1),
    "classes": Case(partial(simulated, 50_000, 30, "correlated", 10), None),
    "thirty-classes": Case(partial(simulated, 30_000, 50, "independent", 30), 1),
    "embeddings": Case(partial(embeddings, 10_000, 384, 10), 1),
    "scattered": Case(partial(scattered, 20_000, 2_000, 30), 1),
    "text": Case(partial(documents, 50_000, 50_000, 2, 60), 1),
    "text-classes": Case(partial(documents, 10_000, 20_000, 20, 30), 1),
    "adult": Case(partial(bundled, "adult"), 1),
    "spambase": Case(partial(bundled, "spambase"), None),
    "optdigits": Case(partial(bundled, "optdigits"), 1),
}
# Chosen for lrlib's poor showing, each among tables of its kind and size.
WORST = {
    "faint": Case(partial(simulated, 200_000, 100, strength=0.35), None),
    "faint-counts": Case(partial(counts, 200_000, 60, 0.15), None),
    "counts": Case(partial(counts, 20_000, 120, 0.35), None),
    "short-unpenalised": Case(partial(simulated, 3_000, 300, strength=2), None),
    "scattered-tall": Case(partial(scattered, 200_000, 1_500, 40), 1),
}
CASES = USUAL | WORST


@lru_cache(maxsize=1)
def table_of(case: str) -> Table:
    """X and y of a case."""
    return CASES[case].build()
