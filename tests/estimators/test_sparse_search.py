"""Tall sparse tables, whose search steps on a diagonal that nothing has shown to be right."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from lrlib import LogisticRegression, SeparationWarning
from lrlib.estimators import fitting, proofs
from lrlib.estimators.messages import RedundantColumnWarning
from tests.estimators.kit import distance_in_standard_errors

pytestmark = pytest.mark.filterwarnings("error")


def scattered(rows=12_000, columns=150):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns)) * (rng.random((rows, columns)) < 0.1)
    return X, 1 * (X @ rng.normal(size=columns) / 3 > rng.logistic(size=rows)), rng


@pytest.mark.parametrize("l2", [None, 1e-9, 1, 1000])
@pytest.mark.parametrize("weighted", [False, True])
def test_uncorrelated_columns_need_no_other_search(l2, weighted, monkeypatch):
    for module in (fitting, proofs):
        monkeypatch.delattr(module, "minimise")
    X, y, rng = scattered()
    weights = rng.uniform(0.5, 2, len(y)) if weighted else np.ones(len(y))
    model = LogisticRegression(l2).fit(sparse.csr_array(X), y, weights if weighted else None)
    assert distance_in_standard_errors(model, X, y, weights) < 1e-3


@pytest.mark.parametrize("l2", [None, 1e-3, 1])
@pytest.mark.parametrize("flaw", ["twins", "twins but for a few rows", "rare column", "outlier"])
def test_a_direction_that_the_diagonal_hides(l2, flaw):
    X, y, _ = scattered()
    if flaw == "twins":
        X[:, 1] = X[:, 0] * (1 + 1e-3 * np.sin(np.arange(len(y))))
    elif flaw == "outlier":
        X[1234, 1] = 1e5
    else:
        X[:, 1] = X[:, 0] * (flaw != "rare column")
        X[100:104, 1], y[100:104] = X[100:104, 1] + 1, [0, 1, 1, 1]
    model = LogisticRegression(l2).fit(sparse.csr_array(X), y)
    assert not model.separated_
    assert distance_in_standard_errors(model, X, y) < 1e-3


def test_a_rare_column_of_one_class_is_separation():
    X, y, _ = scattered()
    X[:, 9] = 0
    X[np.flatnonzero(y)[:3], 9] = 1
    with pytest.warns(SeparationWarning, match="column 9"):
        LogisticRegression().fit(sparse.csr_array(X), y)


@pytest.mark.parametrize("factor", [0, 2])
def test_a_redundant_column_is_found(factor):
    X, y, _ = scattered()
    X[:, 9] = factor * X[:, 4]
    with pytest.warns(RedundantColumnWarning):
        model = LogisticRegression().fit(sparse.csr_array(X), y)
    assert model.redundant_columns_ == {9: (4,) if factor else ()}


def test_the_summary_is_that_of_the_dense_table():
    X, y, rng = scattered()
    X *= 10 ** rng.uniform(-6, 6, X.shape[1])
    held, dense = (LogisticRegression().fit(form(X), y) for form in (sparse.csr_array, np.asarray))
    assert_allclose(held.summary()["std_err"], dense.summary()["std_err"], rtol=1e-4)
    assert_allclose(held.log_likelihood_, dense.log_likelihood_, rtol=1e-9)
