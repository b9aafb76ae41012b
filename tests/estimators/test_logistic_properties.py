"""Invariances, and agreement with independent solvers, on seeded tables of every size."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.linear_model import LogisticRegression as Peer

from lrlib import (
    LogisticRegression,
    add_intercept,
    fit_regularized,
    fit_softmax,
    regularization_path,
)
from tests.estimators.kit import table

pytestmark = pytest.mark.filterwarnings("error", "ignore::lrlib.SeparationWarning")

small_tables = pytest.mark.parametrize(
    ("seed", "classes", "strength"), [(0, 2, 1), (1, 2, 100), (2, 3, 1), (3, 4, 100)]
)


def chances(X, y, weights=None, **settings):
    return LogisticRegression(**settings).fit(X, y, weights).predict_proba(X)


@small_tables
def test_units_offsets_and_order_change_no_probability(seed, classes, strength):
    X, y, rng = table(seed, classes, strength)
    expected = chances(X, y)
    moved = (X + 10 ** rng.uniform(0, 6, 4)) * 10 ** rng.uniform(-12, 12, 4) * [1, -1, 1, -1]
    assert_allclose(chances(moved, y), expected, atol=1e-7)
    order = rng.permutation(len(y))
    assert_allclose(chances(X[order, ::-1], y[order]), expected[order], atol=1e-8)


@small_tables
@pytest.mark.parametrize("settings", [{}, {"l2": 3}, {"multiclass": "ovr"}])
def test_labels_weights_and_sparsity(seed, classes, strength, settings):
    X, y, rng = table(seed, classes, strength)
    X[np.abs(X) < 0.5] = 0
    expected = chances(X, y, **settings)
    reversed_names = np.array(list("zyxw"))[y]
    assert_allclose(chances(X, reversed_names, **settings)[:, ::-1], expected, atol=1e-8)
    assert_allclose(chances(sparse.csc_matrix(X), y, **settings), expected, atol=1e-8)
    counts = rng.integers(4, size=len(y))
    weighted = LogisticRegression(**settings).fit(X, y, counts)
    repeated = LogisticRegression(**settings).fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.summary(), repeated.summary(), rtol=1e-5, atol=1e-9)
    assert_allclose(weighted.log_likelihood_, repeated.log_likelihood_)


@pytest.mark.parametrize("factor", [1e-12, 1e12])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_common_factor_in_the_weights_divides_the_penalty(factor, classes):
    X, y, _ = table(4, classes)
    weights = np.full(len(y), factor)
    assert_allclose(chances(X, y, weights), chances(X, y), atol=1e-8)
    assert_allclose(chances(X, y, weights, l2=2 * factor), chances(X, y, l2=2), atol=1e-8)


@small_tables
@pytest.mark.parametrize("l2", [1e-3, 1, 1e3])
def test_the_penalty_is_the_chapters_and_one_over_c(seed, classes, strength, l2):
    X, y, _ = table(seed, classes, strength)
    model = LogisticRegression(l2).fit(X, y)
    ours = np.vstack([model.intercept_, model.coef_.T]).squeeze()
    plain = fit_regularized if classes == 2 else fit_softmax
    assert_allclose(ours, plain(add_intercept(X), y, l2), rtol=1e-7, atol=1e-9)
    peer = Peer(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose(model.coef_, peer.coef_, rtol=1e-5)
    assert_allclose(model.log_likelihood_, np.log(peer.predict_proba(X)[range(150), y]).sum(), 1e-5)


@pytest.mark.parametrize(("classes", "rows"), [(2, 300), (4, 300), (2, 30_000), (3, 20_000)])
def test_inference_agrees_with_statsmodels(classes, rows):
    X, y, _ = table(5, classes, rows=rows)
    X = X * [1, 100, 0.01, 1] + [0, 0, 5, 50]
    model = LogisticRegression().fit(X, y)
    peer = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False)
    ours, errors = model.summary(), peer.bse.T.ravel()
    assert np.abs((ours["coef"] - peer.params.T.ravel()) / errors).max() < 1e-7 + rows * 3e-8
    assert_allclose(ours["std_err"], errors, rtol=1e-5)
    assert_allclose(ours["p_value"], peer.pvalues.T.ravel(), atol=1e-3)
    assert_allclose(model.log_likelihood_, peer.llf, rtol=1e-10)


def test_one_against_all_is_a_two_class_fit_for_each_class():
    X, y, _ = table(6, 3)
    model = LogisticRegression(multiclass="ovr").fit(X, y)
    singles = [LogisticRegression().fit(X, y == k) for k in range(3)]
    for k, single in enumerate(singles):
        assert_allclose(model.summary().loc[k], single.summary())
    own = np.column_stack([single.predict_proba(X)[:, 1] for single in singles])
    assert_allclose(model.predict_proba(X), own / own.sum(axis=1, keepdims=True))
    assert np.isfinite(model.predict_log_proba(1e6 * X)).all()


@pytest.mark.parametrize(("classes", "multiclass"), [(2, "ovr"), (3, "softmax"), (3, "ovr")])
def test_a_path_holds_the_separate_fits(classes, multiclass):
    X, y, _ = table(7, classes)
    l2s = [1, 0.001, 100, 3]
    for l2, model in zip(l2s, regularization_path(X, y, l2s, multiclass=multiclass), strict=True):
        assert_allclose(model.coef_, LogisticRegression(l2, multiclass).fit(X, y).coef_, rtol=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csr_array.toarray])
def test_wide_tables_agree_with_scikit_learn(classes, form):
    rng = np.random.default_rng(9)
    X = form(sparse.csr_array(rng.poisson(3 / np.arange(1, 6001) ** 0.8, (200, 6000))))
    y, weights = rng.integers(classes, size=200), rng.uniform(0.5, 2, 200)
    model = LogisticRegression(l2=0.5).fit(X, y, weights)
    peer = Peer(C=2, solver="newton-cg", tol=1e-10).fit(sparse.csr_array(X), y, weights)
    assert_allclose(model.coef_, peer.coef_, atol=1e-4)


@pytest.mark.filterwarnings("ignore::lrlib.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(4))
def test_a_negligible_penalty_on_separated_data_still_classifies_every_row(seed):
    X, y, rng = table(seed, 3, rows=20, columns=35)
    X = np.exp(X) * 2.0 ** rng.integers(-20, 20, 35)
    model = LogisticRegression(l2=1e-6).fit(X, y, 10 ** rng.uniform(-3, 3, 20))
    assert model.score(X, y) == 1
