"""Prediction and scoring, which the classifiers share; and the redundancy warning."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from lrlib import LDA, BernoulliNB, GaussianNB, LogisticRegression, RedundantColumnWarning

Y = np.array([1, 0, 0, 0, 1, 1, 1, 1, 0, 0])
SHARES = [1 / 4] * 4 + [2 / 3] * 6


def two_groups(first, second):
    return np.array([first] * 4 + [second] * 6)[:, None]


def test_a_frame_with_sparse_columns():
    X = pd.DataFrame(two_groups(0.0, 1.0)).astype(pd.SparseDtype(float, 0))
    assert_allclose(LogisticRegression().fit(X, Y).predict_proba(X)[:, 1], SHARES)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.csr_matrix])
@pytest.mark.parametrize("values", [(1e15, 1e15 + 1), (1e12, 1e12 + 1), (1, 1 + 1e-12)])
def test_prediction_keeps_its_digits_at_a_large_offset(values, form):
    X = form(two_groups(*values))
    assert_allclose(LogisticRegression().fit(X, Y).predict_proba(X)[:, 1], SHARES)


@pytest.mark.parametrize("model", [LogisticRegression, GaussianNB, BernoulliNB, LDA])
@pytest.mark.parametrize("y", [Y, Y.astype(object), Y + 0.5, Y.astype(str)])
def test_score_takes_the_labels_that_fit_takes(model, y):
    X = two_groups(0.0, 1.0)
    fitted = model().fit(X, y)
    assert fitted.score(X, y) == pytest.approx(0.7)
    assert fitted.score(X, y, sample_weight=np.arange(10) < 4) == pytest.approx(0.75)


@pytest.mark.filterwarnings("ignore::lrlib.RedundantColumnWarning")
@pytest.mark.parametrize("model", [LogisticRegression, LDA])
@pytest.mark.parametrize("column", [0, 1])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_prediction_refuses_a_gap_even_in_a_column_of_weight_zero(model, column, value):
    X = np.c_[two_groups(0.0, 1.0), np.ones(10)]
    fitted = model().fit(X, Y)
    X[3, column] = value
    with pytest.raises(ValueError, match=f"row 3, column {column}"):
        fitted.predict(X)


@pytest.mark.filterwarnings("ignore::lrlib.SeparationWarning")
def test_the_redundancy_warning_is_short_and_speaks_only_of_what_it_found():
    X = np.random.default_rng(0).normal(size=(10, 60))
    with pytest.warns(RedundantColumnWarning, match="so can 49 more") as caught:
        model = LogisticRegression().fit(X, Y)
    message = str(caught.pop(RedundantColumnWarning).message)
    assert len(message) < 300
    assert "constant" not in message
    assert len(model.redundant_columns_) == 51


@pytest.mark.parametrize("model", [LogisticRegression, GaussianNB, BernoulliNB, LDA])
def test_many_rows_get_the_first_of_their_most_probable_classes(model):
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(3000, 4)).astype(float)
    y = (X @ [0, 1, 1, 2] + rng.integers(5, size=3000) // 2).astype(int) % 5
    fitted = model(1).fit(X, y) if model is LogisticRegression else model().fit(X, y)
    assert (fitted.predict(X) == fitted.predict_proba(X).argmax(axis=1)).all()
    tied = np.asfortranarray(rng.integers(3, size=(3000, 5)), dtype=float)
    assert (fitted._best_classes(tied) == tied.argmax(axis=1)).all()
