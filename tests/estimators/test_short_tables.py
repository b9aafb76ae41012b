"""The search for two classes on few rows for each column, against exact Newton steps."""

import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lrlib
from lrlib import LogisticRegression, regularization_path
from lrlib.estimators import dense_design, fitting, proofs
from lrlib.estimators.floors import RidgeFloor, RowFloor
from lrlib.estimators.hessian import hessian
from lrlib.estimators.problem import problem_of
from lrlib.estimators.subspace import Subspace
from tests.estimators.kit import AWKWARD, awkward_table, distance_in_standard_errors, table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def no_other_search(monkeypatch):
    monkeypatch.delattr(fitting, "minimise")
    monkeypatch.delattr(proofs, "minimise")


@pytest.mark.parametrize(
    ("rows", "columns", "l2"), [(4000, 40, None), (4000, 40, 1), (600, 120, 0.1), (200, 400, 1)]
)
@pytest.mark.parametrize("kind", sorted(set(AWKWARD) - {"sparse"}))
@pytest.mark.parametrize("common", [0, 1])
def test_an_awkward_table_ends_at_the_minimum(rows, columns, l2, kind, common):
    X, y, weights = awkward_table(kind, 2, common, rows, columns)
    model = LogisticRegression(l2).fit(X, y, weights if "weights" in kind else None)
    assert not model.separated_
    assert distance_in_standard_errors(model, X, y, weights) < 1e-3


@pytest.mark.parametrize(("rows", "columns", "l2"), [(1900, 250, None), (1000, 900, 1)])
@pytest.mark.parametrize("common", [0, 3])
@pytest.mark.parametrize("form", ["double", "single", "whole", "offset", "weighted", "by columns"])
@pytest.mark.parametrize("is_copied", [True, False])
@pytest.mark.usefixtures("no_other_search")
def test_every_form_is_proved(rows, columns, l2, common, form, is_copied, monkeypatch):
    if not is_copied:
        monkeypatch.setattr(dense_design, "LARGE_CELLS", 0)
    X, y, rng = table(1, 2, 0.5, rows, columns, common)
    weights = rng.integers(4, size=len(y)) if form == "weighted" else 1
    X = {
        "single": X.astype(np.float32),
        "whole": (3 * X).astype(int),
        "offset": X + 1e6,
        "by columns": np.asfortranarray(X),
    }.get(form, X)
    model = LogisticRegression(l2).fit(X, y, weights if form == "weighted" else None)
    assert model.converged_
    assert distance_in_standard_errors(model, X, y, weights) < 1e-3


@pytest.mark.parametrize("seed", range(4))
def test_a_floor_never_understates_the_decrement(seed):
    X, y, rng = table(seed, 2, 3, rows=400, columns=20)
    objective = problem_of(np.exp(X / 2), y, rng.uniform(0.1, 3, len(y))).objective
    objective = objective.penalised(np.r_[0, np.full(20, 10.0**seed / 10)][:, None])
    space, floors = Subspace(objective), []
    for _ in range(5):  # the earlier floors grow stale
        whole, part = space.watched(slice(None)), space.watched(np.arange(60))
        floors += [RidgeFloor(whole), RidgeFloor(part), RowFloor(whole), RowFloor(part)]
        H = hessian(objective, space.theta.copy())
        for gradient in np.linalg.eigh(H)[1].T[:, :, None]:
            true = np.vdot(gradient, np.linalg.solve(H, gradient))
            assert min(floor.most_left(gradient) for floor in floors) > 0.999 * true
        assert_allclose(floors[-2].most_left(gradient), true, rtol=1e-3)
        assert space.advance(space.gradient(), np.linalg.solve(H, space.gradient())) > 0


@pytest.mark.usefixtures("no_other_search")
def test_spambase_agrees_with_statsmodels():
    spam = lrlib.datasets.load("spambase")
    X, y = spam.iloc[:, :-1].to_numpy(float), spam.iloc[:, -1].to_numpy()
    ours = LogisticRegression().fit(X, y)
    with np.errstate(over="ignore"):
        peer = sm.Logit(y == ours.classes_[1], sm.add_constant(X)).fit(disp=False, tol=1e-12)
        errors = peer.bse
    assert np.all(np.abs(ours.summary()["coef"] - peer.params) < 1e-3 * errors)
    assert_allclose(ours.summary()["std_err"], errors, rtol=1e-3)


@pytest.mark.parametrize("gap", [1, 1e-4])
def test_redundant_columns_are_named_and_change_no_score(gap):
    X, y, rng = table(2, 2, rows=3000, columns=40, common=0)
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    levels = np.eye(4)[rng.integers(4, size=len(y))]
    with pytest.warns(lrlib.RedundantColumnWarning):
        model = LogisticRegression().fit(np.c_[levels, np.full(len(y), 7), X], y)
    assert model.redundant_columns_ == {3: (0, 1, 2), 4: ()}
    without = LogisticRegression().fit(np.c_[levels[:, :3], X], y)
    assert_allclose(model.log_likelihood_, without.log_likelihood_, rtol=1e-9)


@pytest.mark.parametrize("ones", [1, 3, 200])
def test_one_column_that_separates_is_found(ones):
    X, y, _ = table(3, 2, rows=3000, columns=60, common=0)
    X[:, 17] = 0
    X[np.flatnonzero(y)[-ones:], 17] = 1
    with pytest.raises(lrlib.SeparationError, match="17"):
        LogisticRegression(l2=0).fit(X, y)


@pytest.mark.parametrize("shape", [(1500, 80), (150, 500)])
def test_a_path_is_as_close_at_every_penalty(shape):
    X, y, _ = table(4, 2, 1, *shape)
    for model in regularization_path(X, y, np.geomspace(1e5, 1e-3, 7)):
        assert distance_in_standard_errors(model, X, y) < 1e-3


@pytest.mark.parametrize(("shape", "l2", "most"), [((1500, 4000), 1, 0.5), ((4000, 200), None, 1)])
def test_a_wide_table_is_not_copied_whole_and_no_copy_is_kept(shape, l2, most):
    X, y, _ = table(5, 2, 1, *shape, common=0)
    model = LogisticRegression(l2)
    tracemalloc.start()
    model.fit(X, y)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < most * X.nbytes
    assert kept < 0.05 * X.nbytes


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("l2", [None, 1])
def test_codes_for_missing_in_rare_columns_make_no_false_minimum(seed, l2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(2000, 40))
    X[:, :3] = rng.random((2000, 3)) < 0.02
    y = 1 * (X[:, :4].sum(axis=1) > rng.logistic(size=2000))
    # Far rows cannot matter where they agree with a weight. Where they do not, they hold it at 0.
    X, y = np.r_[X, 99_999_999 * np.eye(3, 40)[[0, 0, 1, 2, 2]]], np.r_[y, 1, 1, 0, 0, 1]
    without = LogisticRegression(l2).fit(np.delete(X[:2000], [1, 2], 1), y[:2000])
    assert_allclose(LogisticRegression(l2).fit(X, y).coef_[0, 0], without.coef_[0, 0], atol=1e-3)
