"""Each shortcut of a large fit, judged by one exact Newton step from where the fit ends."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import logsumexp

from lrlib import LogisticRegression, add_intercept, regularization_path
from lrlib.estimators import quasi_newton
from lrlib.estimators.gaussian_starts import scatter_guess, uncorrelated_guess
from lrlib.estimators.hessian import hessian
from lrlib.estimators.objective import Objective
from lrlib.estimators.problem import problem_of
from lrlib.estimators.sampling import spread_rows
from tests.estimators.kit import AWKWARD, awkward_table, distance_in_standard_errors, table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(("classes", "l2"), [(2, None), (2, 1), (3, None)])
@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("common", [0, 1])
def test_a_large_fit_does_not_depend_on_its_sample(kind, classes, l2, common):
    X, y, weights = awkward_table(kind, classes, common)
    model = LogisticRegression(l2).fit(X, y, weights if "weights" in kind else None)
    assert not model.separated_
    assert distance_in_standard_errors(model, X, y, weights) < 1e-3


@pytest.mark.parametrize(("classes", "columns", "common"), [(2, 150, 0), (4, 40, 0), (6, 150, 1)])
@pytest.mark.parametrize("weighted", [False, True])
def test_gaussian_columns_need_no_hessian(classes, columns, common, weighted, monkeypatch):
    monkeypatch.delattr(quasi_newton, "hessian")
    X, y, rng = table(0, classes, rows=8000, columns=columns, common=common)
    X = (X + 5) * rng.uniform(0.1, 10, columns)
    weights = rng.uniform(0.5, 2, len(y)) if weighted else np.ones(len(y))
    model = LogisticRegression().fit(X, y, weights if weighted else None)
    assert model.separated_ is False
    assert distance_in_standard_errors(model, X, y, weights) < 1e-3


@pytest.mark.parametrize(("rows", "columns"), [(3000, 300), (800, 400), (300, 600)])
@pytest.mark.parametrize("gap", [1e-2, 1e-4, 0])
def test_twins_hidden_among_independent_columns(rows, columns, gap):
    X, y, _ = table(1, 2, rows=rows, columns=columns, common=0)
    X[:, 7] = 30 * (X[:, 3] + gap * X[:, 7])
    X[:, 3] *= 10
    assert distance_in_standard_errors(LogisticRegression(l2=1).fit(X, y), X, y) < 1e-3


@pytest.mark.parametrize("unit", [1, 100])
def test_a_tall_table_with_one_column_twice_shares_its_weight_as_the_penalty_asks(unit):
    X, y, _ = table(4, 2, rows=40_000, columns=4)
    X = unit * np.c_[X, 3 * X[:, 0] + 1e-5 * np.sin(np.arange(len(y)))]
    assert distance_in_standard_errors(LogisticRegression(l2=0.01).fit(X, y), X, y) < 1e-3


@pytest.mark.parametrize("common", [0, 1])
def test_a_long_path_is_as_close_at_every_penalty(common):
    X, y, _ = table(2, 2, rows=30_000, columns=12, common=common)
    X[:, 1] = X[:, 0] + 10.0 ** (-3 * common) * X[:, 1]
    for model in regularization_path(X, y, np.geomspace(1e5, 1e-4, 10)):
        assert distance_in_standard_errors(model, X, y) < 1e-3


@pytest.mark.parametrize(
    ("form", "rows"), [(np.asarray, 500), (sparse.csr_array, 500), (np.asarray, 41_000)]
)
@pytest.mark.parametrize("far", [1e15, -1e15, 1e30, 1e200])
@pytest.mark.parametrize("classes", [2, 3])
def test_an_extreme_value_is_fitted_or_named(form, rows, far, classes):
    X, y, _ = table(3, classes, rows=rows, columns=10, common=0)
    X[123, 4] = far
    try:
        model = LogisticRegression().fit(form(X), y)
    except ValueError as error:
        assert "row 123, column 4" in str(error)
        assert classes > 2 or far > 1e15  # two classes have the digits for less
        return
    # The far row is certain, so it holds its column's weight to one side of 0 and no more.
    rest = np.arange(rows) != 123
    without_row = LogisticRegression().fit(X[rest], y[rest]).log_likelihood_
    without_both = LogisticRegression().fit(np.delete(X[rest], 4, 1), y[rest]).log_likelihood_
    assert without_both - 1e-5 < model.log_likelihood_ < without_row + 1e-5
    if classes == 2:
        slope = LogisticRegression().fit(X[rest], y[rest]).coef_[0, 4]
        agrees = (slope * far > 0) == y[123]
        assert_allclose(model.log_likelihood_, without_row if agrees else without_both, atol=1e-5)


@pytest.mark.parametrize(("classes", "skew"), [(2, 1.5), (3, 1.1)])
def test_the_long_tail_of_a_high_power_is_no_extreme_value(classes, skew):
    X, y, _ = table(5, classes, rows=3000, columns=1)
    powers = np.exp(skew * X) ** np.arange(1, 6)
    assert (powers.max(axis=0) / np.median(powers, axis=0)).max() > 1e11
    fewer = LogisticRegression(l2=1).fit(powers[:, :1], y)
    model = LogisticRegression(l2=1).fit(powers, y)
    assert model.converged_
    assert model.log_likelihood_ > fewer.log_likelihood_


@pytest.mark.parametrize("seed", [0, 2, 7])
def test_powers_that_are_nearly_dependent_where_the_class_is_in_doubt(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(40_000, 1))
    y = 15 * x[:, 0] + rng.logistic(size=len(x)) > 0
    raw, centred = (LogisticRegression().fit((x + at) ** np.arange(1, 6), y) for at in (5, 0))
    assert raw.separated_ is False
    assert_allclose(raw.log_likelihood_, centred.log_likelihood_, rtol=1e-9)
    # A shift of x leaves the highest power's coefficient as it is.
    assert_allclose(raw.summary()["std_err"].iloc[-1], centred.summary()["std_err"].iloc[-1], 1e-3)


@pytest.mark.parametrize("seed", [19, 26, 34, 38])
def test_a_penalty_that_single_precision_would_lose_beside_the_weights(seed):
    rng = np.random.default_rng(seed)
    X = 0.3 * rng.normal(size=(30, 100)) + rng.normal(size=(30, 1))
    y, weights = rng.integers(8, size=30), 1e6 * rng.random(30)
    heavy = LogisticRegression(l2=1e-4).fit(X, y, weights)
    assert_allclose(
        heavy.coef_, LogisticRegression(1e-10).fit(X, y, weights / 1e6).coef_, atol=0.02
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_rounding_in_an_early_row_does_not_set_the_scale_of_a_rare_column(classes):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20_000, 2)), rng.integers(classes, size=20_000)
    X[:, 1], X[-40:-10, 1] = 0.3, 1.3
    clean = LogisticRegression().fit(X, y)
    X[5, 1] = 0.1 + 0.2
    assert_allclose(LogisticRegression().fit(X, y).summary(), clean.summary(), atol=1e-3)


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csr_matrix])
def test_sparse_columns_that_barely_meet_need_no_hessian_and_stay_as_they_were(form, monkeypatch):
    monkeypatch.delattr(quasi_newton, "hessian")
    rng = np.random.default_rng(0)
    X = form(np.maximum(rng.random((12_000, 600)) * 20 - 19, 0))
    y, before = 1 * (X @ rng.normal(size=600) > rng.logistic(size=12_000)), X.copy()
    assert distance_in_standard_errors(LogisticRegression(l2=1).fit(X, y), X, y) < 1e-3
    assert (before != X).nnz == 0


@pytest.mark.parametrize("seed", [0, 3])
@pytest.mark.parametrize("codes", [1, 60])
def test_a_code_for_missing_in_a_rare_column_does_not_stop_the_softmax_short(seed, codes):
    rows = 12_000
    X, y, rng = table(seed, 5, rows=rows, columns=2)
    X[:, 0], y[:codes] = 0, 0
    X[rng.choice(rows, 30), 0], X[:codes, 0] = 2, 999_999_999
    model = LogisticRegression(l2=1).fit(X, y)
    # So far out, a row costs nothing and only asks that its own class have the largest weight.
    Z, Y = add_intercept(X[codes:]), np.eye(5)[y[codes:]]

    def cost(flat):
        scores = Z @ flat.reshape(3, 5)
        return (logsumexp(scores, axis=1) - (scores * Y).sum(axis=1)).sum() + flat[5:] @ flat[
            5:
        ] / 2

    leads = {"type": "ineq", "fun": lambda flat: flat[5] - flat[6:10]}
    limit = minimize(lambda flat: cost(flat) / rows, np.zeros(15), constraints=leads, tol=1e-14)
    assert_allclose((model.coef_**2).sum() / 2 - model.log_likelihood_, cost(limit.x), atol=1e-4)


@pytest.mark.parametrize("l2", [0, 300])
@pytest.mark.parametrize(("guess", "common"), [(uncorrelated_guess, 0), (scatter_guess, 1)])
def test_the_two_class_model_follows_the_hessian_as_theta_grows(l2, guess, common):
    X, y, _ = table(0, rows=100_000, columns=20, common=common)
    problem = problem_of(X + 3, y, None)
    objective = problem.objective.penalised(problem.units.ridge(l2))
    start, model = guess(objective)
    for theta in (0.5 * start, start, 1.5 * start):
        ratios = [model.at(theta).solve(column[:, None]) for column in hessian(objective, theta)]
        assert_allclose(np.linalg.eigvals(np.hstack(ratios)), 1, atol=0.15)


@pytest.mark.parametrize(("gap", "error"), [(0, 0.02), (3, 0.1)])
def test_the_normal_curve_stands_in_for_the_scores_only_where_they_are_normal(gap, error):
    X, _, rng = table(0, rows=100_000, columns=10, common=0)
    X[:, 0] += gap * rng.choice([-1, 1], len(X))
    objective = problem_of(X, X[:, 0] > rng.logistic(size=len(X)), None).objective
    start, model = scatter_guess(objective)
    plane = model.plane
    ratios = np.hstack([model.solve(column[:, None]) for column in hessian(objective, start)])
    assert_allclose(np.linalg.pinv(plane) @ ratios @ plane, np.eye(2), atol=error)


@pytest.mark.parametrize(("strength", "is_mild"), [(0.2, True), (3, False)])
@pytest.mark.parametrize("l2", [None, 1])
def test_rare_flags_start_from_their_covariance_only_if_each_matters_little(strength, is_mild, l2):
    rng = np.random.default_rng(0)
    X = 1.0 * (rng.random((40_000, 40)) < 0.03)
    y = 1 * (strength * (X - 0.03) @ rng.normal(size=40) > rng.logistic(size=len(X)))
    assert bool(scatter_guess(problem_of(X, y, None).objective)) == is_mild
    y[X[:, 0] == 1], y[X[:, 0].argmax()] = 1, 0  # one flag that all but settles the class
    assert distance_in_standard_errors(LogisticRegression(l2).fit(X, y), X, y) < 1e-3


@pytest.mark.parametrize("factor", [0, 0.01, 100])
def test_a_column_whose_spread_the_sample_misjudges(factor):
    X, y, _ = table(0, strength=2, rows=60_000, columns=80, common=0)
    objective = problem_of(X, y, None).objective
    assert uncorrelated_guess(objective) and not scatter_guess(objective)
    sampled = spread_rows(len(X), objective.design.sample_size)
    X[np.setdiff1d(sampled, objective.design.glimpse.rows) if factor else sampled, 0] *= factor
    assert distance_in_standard_errors(LogisticRegression().fit(X, y), X, y) < 1e-3


def test_a_covariance_that_one_unseen_row_has_set_is_not_used():
    X, y, _ = table(0, rows=100_000, columns=20)
    assert scatter_guess(problem_of(X, y, None).objective)
    X[1234] = 300 * (-1) ** np.arange(20)  # no column's own variance so much as doubles
    assert scatter_guess(problem_of(X, y, None).objective) is None
    assert distance_in_standard_errors(LogisticRegression().fit(X, y), X, y) < 1e-3


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("code", [999_999, -999_999, 99_999_999, -99_999_999])
def test_a_code_for_missing_that_no_sample_shows_is_not_crept_up_on(classes, code, monkeypatch):
    X, y, _ = table(0, classes, rows=20_000, columns=20, common=0)
    X[1234, 1] = code
    at, heights = Objective.at, []

    def counted(objective, *arguments, **options):
        heights.append(objective.design.height)
        return at(objective, *arguments, **options)

    monkeypatch.setattr(Objective, "at", counted)
    model = LogisticRegression().fit(X, y)
    assert heights.count(len(y)) < 100
    assert distance_in_standard_errors(model, X, y) < 1e-3


@pytest.mark.parametrize("weight", [1e-3, 1e-200])
def test_light_weights_are_a_heavy_penalty(weight):
    X, y, _ = table(0, rows=40_000, columns=10)
    light = LogisticRegression(l2=50 * weight).fit(X, y, np.full(len(y), weight))
    assert_allclose(light.coef_, LogisticRegression(l2=50).fit(X, y).coef_, atol=1e-5)
