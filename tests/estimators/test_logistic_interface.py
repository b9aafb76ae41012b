"""scikit-learn's conventions, bad input, and memory."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import exceptions
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_info, threadpool_limits

import lrlib
from lrlib import LogisticRegression
from lrlib.estimators import plain_newton, solver


def table(rows, columns):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    return X, (X[:, 0] + rng.logistic(size=rows) > 0).astype(int)


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("settings", [{}, {"l2": 1}, {"multiclass": "ovr"}])
def test_scikit_learn_checks_pass(settings):
    results = check_estimator(LogisticRegression(**settings), on_fail=None)
    assert len(results) > 50
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert not failed


def test_pipeline_grid_search_and_pickle():
    X, y = table(200, 3)
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    grid = {"logisticregression__l2": [None, 1e6]}
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss").fit(X, y)
    assert search.best_params_ == {"logisticregression__l2": None}
    assert_array_equal(pickle.loads(pickle.dumps(search)).predict_proba(X), search.predict_proba(X))


def test_a_pickle_keeps_the_standard_errors_but_not_the_data():
    X, y = table(40_000, 20)
    model = LogisticRegression().fit(X, y)
    saved = pickle.dumps(model)
    assert len(saved) < 10_000
    X[:] = 0
    assert pickle.loads(saved).summary()["std_err"].between(0.01, 0.02).all()
    assert str(pickle.loads(pickle.dumps(model.summary()))) == str(model.summary())


def test_data_changed_after_the_fit_never_gives_wrong_standard_errors():
    X, y = table(40_000, 20)
    model = LogisticRegression().fit(X, y)
    X[:, 3] *= 2
    with pytest.raises(ValueError, match="changed in place"):
        model.summary()


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[0.0], [np.nan]], [0, 1], "NaN.*row 1"),
        (pd.DataFrame({"age": [1, np.inf]}), [0, 1], "infinite.*row 1.*'age'"),
        (pd.DataFrame({"town": ["a", "b"]}), [0, 1], "'town'"),
        ([[0], [1]], [1, 1], "one class"),
        ([[0], [1]], ["a", None], "missing"),
        ([[0], [1]], None, "y is None"),
        ([[0], [1]], [0, 1, 1], "2 rows but y has 3"),
        (np.empty((0, 2)), [], "no rows"),
        (sparse.eye_array(3000), np.arange(3000) % 2, "limit is 2,000.*l2 above 0"),
        (np.eye(1000), np.arange(1000) % 10, "limit is 8,000.*l2 above 0"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause) as error:
        LogisticRegression().fit(X, y)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, np.float32, sparse.csr_array])
@pytest.mark.parametrize("kind", ["plain", "rare column", "row of weight 0"])
def test_one_bad_value_in_a_large_table_is_found(bad, form, kind):
    X, y = table(30_000, 20)
    if kind == "rare column":
        X[:, 7] = X[:, 7] > 3.5
    weights = np.arange(len(y)) != 12_345 if kind == "row of weight 0" else None
    X[12_345, 7] = bad
    with pytest.raises(ValueError, match="row 12345, column 7"):
        LogisticRegression().fit(form(X), y, weights)


@pytest.mark.parametrize("settings", [{"l2": -1}, {"l2": "1"}, {"l2": np.nan}, {"multiclass": ""}])
def test_bad_settings_are_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        LogisticRegression(**settings).fit(*table(50, 2))


def test_an_unfinished_search_says_so(monkeypatch):
    monkeypatch.setattr(solver, "MOST_STEPS", 1)
    monkeypatch.setattr(plain_newton, "MOST_STEPS", 1)
    with pytest.warns(lrlib.ConvergenceWarning) as caught:
        model = LogisticRegression().fit(*table(50, 2))
    assert issubclass(caught[0].category, exceptions.ConvergenceWarning)
    assert not model.converged_
    assert model.summary()["p_value"].isna().all()


@pytest.mark.parametrize("form", [np.asarray, np.float32, pd.DataFrame])
def test_a_large_table_is_neither_copied_nor_changed(form):
    X, y = table(200_000, 50)
    X.flags.writeable = False
    given = form(X)
    weights = np.arange(len(y)) % 9 if form is np.asarray else None
    with threadpool_limits(2):
        peak = peak_bytes(lambda: LogisticRegression().fit(given, y, weights).summary())
    assert peak < np.asarray(given).nbytes / 2


@pytest.mark.parametrize(("rows", "columns", "classes"), [(1_000_000, 3, 2), (60_000, 50, 30)])
def test_a_narrow_table_or_many_classes_need_under_half_of_x(rows, columns, classes):
    X = table(rows, columns)[0]
    y = np.random.default_rng(1).integers(classes, size=rows)
    with threadpool_limits(2):
        assert peak_bytes(lambda: LogisticRegression().fit(X, y)) < X.nbytes / 2


def test_a_small_table_may_be_changed_after_the_fit():
    X, y = table(9000, 20)
    weights = 1.0 + np.arange(len(y)) % 2
    expected = LogisticRegression().fit(X, y, weights).summary()
    model = LogisticRegression().fit(X, y, weights)
    X[:], y[:], weights[:] = 0, 0, 1
    assert_array_equal(model.summary(), expected)


def test_wide_sparse_input_needs_no_square_or_dense_array():
    rng = np.random.default_rng(0)
    cells = rng.integers(3000, size=30_000), rng.integers(3000, size=30_000)
    X, y = sparse.coo_array((np.ones(30_000), cells)), rng.integers(2, size=3000)
    assert peak_bytes(lambda: LogisticRegression(l2=1).fit(X, y)) < 3000 * 3000 * 8 / 10


def test_threads_change_neither_the_answer_nor_the_blas_setting():
    X, y = table(60_000, 30)
    with threadpool_limits(1):
        alone = LogisticRegression().fit(X, y).coef_
    with threadpool_limits(2), ThreadPoolExecutor(3) as pool:
        for model in pool.map(lambda _: LogisticRegression().fit(X, y), range(3)):
            assert_allclose(model.coef_, alone, atol=1e-7)
        assert {i["num_threads"] for i in threadpool_info() if i["user_api"] == "blas"} == {2}
