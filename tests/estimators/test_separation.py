"""The separation test, against exhaustive search and against its own witnesses."""

import inspect
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from lrlib import LogisticRegression, add_intercept, datasets, find_separation
from lrlib.estimators import proofs, quasi_newton, witness
from lrlib.estimators.linear_programme import separating_direction
from lrlib.estimators.problem import problem_of
from tests.estimators.kit import table

pytestmark = pytest.mark.filterwarnings("error")


def margins(direction, X, y):
    """Each row's lead over each other class."""
    scores = add_intercept(X) @ direction
    scores = np.c_[0 * scores, scores] if scores.ndim == 1 else scores
    own = np.eye(scores.shape[1], dtype=bool)[y]
    return (scores[own][:, None] - scores)[~own]


def assert_is_witness(found, X, y):
    leads = margins(found.direction, X, y)
    assert leads.max() > 0
    assert leads.min() > (0 if found.kind == "complete" else -1e-8 * leads.max())


def kind_by_search(X, y, classes):
    """Features in {-1, 0, 1} make small whole-number directions enough."""
    shape = (X.shape[1] + 1, classes - 1)
    grid = np.array(list(product(range(-4, 5), repeat=shape[0] * shape[1])))
    scores = add_intercept(X) @ np.pad(grid.reshape(-1, *shape), ((0, 0), (0, 0), (1, 0)))
    own = np.eye(classes, dtype=bool)[y]
    leads = (scores[:, own][..., None] - scores)[:, ~own]
    if (leads > 0).all(axis=1).any():
        return "complete"
    return "partial" if ((leads >= 0).all(axis=1) & leads.any(axis=1)).any() else "none"


def tiny_tables(columns, classes):
    rng = np.random.default_rng(classes)
    for rows in rng.integers(classes, 14, size=30):
        y = np.r_[np.arange(classes), rng.integers(classes, size=rows - classes)]
        yield rng.integers(-1, 2, size=(rows, columns)), y


@pytest.mark.parametrize(("columns", "classes"), [(2, 2), (1, 3)])
@pytest.mark.parametrize("programme_only", [False, True])
def test_the_kind_agrees_with_exhaustive_search(columns, classes, programme_only, monkeypatch):
    if programme_only:
        monkeypatch.setattr(proofs, "overlap_by_newton", lambda *_: None)
        monkeypatch.setattr("lrlib.estimators.solver.MOST_STEPS", 0)
        monkeypatch.setattr("lrlib.estimators.plain_newton.MOST_STEPS", 0)
    kinds = set()
    for X, y in tiny_tables(columns, classes):
        found = find_separation(X, y)
        assert found.kind == kind_by_search(X, y, classes)
        if found.kind != "none":
            assert_is_witness(found, X, y)
        kinds.add(found.kind)
    assert {"none", "partial"} <= kinds


def test_the_plain_programme_agrees_with_exhaustive_search():
    for X, y in tiny_tables(2, 2):
        direction = separating_direction(add_intercept(X * [1e-6, 1e6]), y)
        assert (direction is None) == (kind_by_search(X, y, 2) == "none")
        if direction is not None:
            assert margins(direction, X * [1e-6, 1e6], y).min() > -1e-9


def test_the_plain_programme_fits_a_page():
    lines = inspect.getsource(separating_direction).splitlines()
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 84


@pytest.mark.parametrize(
    ("name", "kind"),
    [("iris", "partial"), ("wdbc", "complete"), ("sonar", "complete"), ("spambase", "none")],
)
def test_real_tables(name, kind):
    table = datasets.load(name)
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    found = find_separation(X, y)
    assert found.kind == kind
    if kind != "none":
        assert_is_witness(found, X, np.unique(y, return_inverse=True)[1])
    if name == "iris":
        assert found.classes == ("setosa",)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_one_row_among_many_decides(classes, form):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30_000, 15)), rng.integers(classes, size=30_000)
    X[:, 2] = 0
    X[100 : 100 + classes, 2], y[100 : 100 + classes] = 1, np.arange(classes)
    assert find_separation(form(X), y).kind == "none"
    found = find_separation(form(X), y, sample_weight=np.arange(len(y)) != 100)
    assert (found.kind, found.columns) == ("partial", (2,))


@pytest.mark.parametrize("classes", [2, 3])
def test_complete_separation_of_many_rows_takes_few_hessians(classes, monkeypatch):
    calls, hessian = [], quasi_newton.hessian
    monkeypatch.setattr(quasi_newton, "hessian", lambda *a: calls.append(1) or hessian(*a))
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60_000, 10))
    y = (X @ rng.normal(size=(10, classes))).argmax(axis=1)
    assert find_separation(X, y).kind == "complete"
    assert len(calls) < 50


@pytest.mark.parametrize("classes", [2, 5])
def test_one_row_decides_along_a_direction_that_no_sample_shows(classes):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30_000, 15)), rng.integers(classes, size=30_000)
    X[:, 2] = X[:, 5] - X[:, 9]
    X[100 : 100 + classes, 2] += 1
    y[100 : 100 + classes] = np.arange(classes)
    assert find_separation(X, y).kind == "none"
    found = find_separation(X[np.arange(len(y)) != 100], np.delete(y, 100))
    assert (found.kind, found.columns) == ("partial", (2, 5, 9))


@pytest.mark.parametrize("classes", [3, 8])
def test_a_class_apart_from_the_rest_of_a_large_table(classes):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20_000, 12)), rng.integers(1, classes, size=20_000)
    y[X[:, 0] + X[:, 1] > 2] = 0
    found = find_separation(X, y)
    assert (found.kind, found.classes) == ("partial", (0,))
    assert_is_witness(found, X, y)


def test_tiny_classes_in_many_columns_need_no_programme(monkeypatch):
    monkeypatch.delattr(witness, "best_direction")
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1500, 30)), rng.integers(2, size=1500)
    y[:12] = 2 + np.arange(12) // 2
    found = find_separation(X, y)
    assert (found.kind, found.classes) == ("partial", (2, 3, 4, 5, 6, 7))
    assert_is_witness(found, X, y)


def test_many_classes_with_many_rare_categories():
    rng = np.random.default_rng(0)
    shares = np.geomspace(1, 0.002, 30)
    category = rng.choice(30, 4000, p=shares / shares.sum())
    y = rng.choice(5, 4000, p=[0.6, 0.25, 0.1, 0.04, 0.01])
    X = np.c_[rng.normal(size=(4000, 3)), pd.get_dummies(category, drop_first=True)]
    found = find_separation(X, y)
    assert found.kind == "partial"
    assert_is_witness(found, X, y)
    # A row can be put ahead of just those classes that its category lacks.
    lacking = (pd.crosstab(category, y) == 0).sum(axis=1)
    assert (margins(found.direction, X, y) > 1e-7).sum() == lacking[category].sum()


@pytest.mark.parametrize("seed", range(4))
def test_a_dozen_classes_with_one_rare_category_hidden_in_a_sum(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(20, size=(6000, 8)).astype(float), rng.integers(12, size=6000)
    X[:, 7] = X[:, 1] + X[:, 3]
    X[:9, 7] += 1
    found = find_separation(X, y)
    assert (found.kind, found.columns) == ("partial", (1, 3, 7))
    assert_is_witness(found, X, y)
    # The category's rows can be put ahead of just those classes that it lacks.
    assert (margins(found.direction, X, y) > 1e-7).sum() == 9 * (12 - len(set(y[:9])))
    X[9:21, 7], y[9:21] = X[9:21, 7] + 1, np.arange(12)
    assert find_separation(X, y).kind == "none"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("spread", [200, 10**4, 10**7])
@pytest.mark.parametrize(("rows", "classes"), [(8000, 2), (8000, 5), (120_000, 2)])
def test_a_total_that_is_a_cent_out_in_one_row(seed, spread, rows, classes):
    rng = np.random.default_rng(seed)
    X = rng.integers(-spread, spread, size=(rows, 5)).astype(float)
    scores = X @ rng.normal(size=(5, classes)) * seed / 2 / spread
    y = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    X[:, 2] = X[:, 0] + X[:, 1]
    X[(y == 0).argmax(), 2] += 1
    found = find_separation(X, y)
    assert (found.kind, found.columns) == ("partial", (0, 1, 2))
    X[[(y == k).argmax() for k in range(1, classes)], 2] += 1
    assert find_separation(X, y).kind == "none"


def test_the_objective_is_smooth_along_the_small_difference_of_large_columns():
    X, y, _ = table(0, rows=120_000, columns=5, common=0)
    X = np.round(X * 1e7)
    X[:, 2] = X[:, 0] + X[:, 1]
    X[:3, 2] += 1
    problem = problem_of(X, y, None)
    objective = problem.independent(problem.objective)
    theta, nudge = np.ones(objective.shape), np.full(objective.shape, 1e-9)
    here, there = objective.at(theta), objective.at(theta + nudge)
    assert_allclose(there.value - here.value, np.vdot(nudge, here.gradient), rtol=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_total_that_is_out_in_both_classes_has_the_errors_of_its_difference(seed):
    X, y, _ = table(seed, rows=100_000, columns=5, common=0)
    X = np.round(X * 1e8)
    X[:, 2] = 0
    X[:20, 2] = 1
    plain = LogisticRegression().fit(X, y).summary().loc["x2", ["coef", "std_err"]]
    X[:, 2] += X[:, 0] + X[:, 1]
    total = LogisticRegression().fit(X, y).summary().loc["x2", ["coef", "std_err"]]
    assert_allclose(total, plain, atol=1e-3)


def test_a_direction_that_mixes_columns_in_awkward_units():
    rng = np.random.default_rng(1)
    X, y = rng.integers(50, size=(20_000, 6)).astype(float), rng.integers(2, size=20_000)
    X[:, 5] = X[:, 1] + X[:, 3]
    X[np.flatnonzero(y)[:4], 5] += [1, 2, 3, 40]
    X = (X + 1000) * 2.0 ** rng.integers(-30, 30, size=6)
    found = find_separation(X, y)
    assert (found.kind, found.columns) == ("partial", (1, 3, 5))
    assert_is_witness(found, X, y)


@pytest.mark.parametrize(("gap", "kind"), [(1e-6, "complete"), (0, "partial"), (-1e-6, "none")])
def test_a_narrow_gap_or_overlap(gap, kind):
    assert find_separation([[-2], [-1], [0], [gap], [1], [2]], [0, 0, 0, 1, 1, 1]).kind == kind


def test_a_leak_and_a_rare_category_are_named_alone():
    rng = np.random.default_rng(2)
    X, y = pd.DataFrame(rng.normal(size=(300, 3)), columns=list("abc")), np.arange(300) % 2
    assert find_separation(X.assign(leak=rng.random(300) - 2 * y), y).columns == ("leak",)
    towns = pd.get_dummies(["Zlatitsa", *rng.choice(["Pleven", "Ruse", "Varna"], 299)])
    assert find_separation(X.join(towns), y).columns == ("Zlatitsa",)
