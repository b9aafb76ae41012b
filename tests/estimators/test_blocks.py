"""Tables read in parts: the products are the whole table's, and the parts stay small."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from threadpoolctl import threadpool_limits

from lrlib import LogisticRegression
from lrlib.estimators.blocks import row_products, weighted_sums
from lrlib.estimators.problem import problem_of
from lrlib.estimators.threads import own_threads
from tests.estimators.kit import distance_in_standard_errors, table

LAYOUTS = {
    "rows": np.ascontiguousarray,
    "columns": np.asfortranarray,
    "part of columns": lambda X: np.asfortranarray(np.vstack([X, X]))[: len(X)],
    "every other cell": lambda X: X.repeat(2, axis=1)[:, ::2],
    "backwards": lambda X: X[::-1].copy()[::-1],
    "single precision": lambda X: X.astype(np.float32),
}


def peak_memory(call, *arguments):
    with threadpool_limits(2):  # each thread has a workspace
        tracemalloc.start()
        call(*arguments)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("shape", [(3, 40), (20_011, 31), (7919, 101), (211, 3001), (40, 40_000)])
def test_products_in_parts_equal_whole_ones(layout, shape):
    rng = np.random.default_rng(0)
    X = rng.integers(-9, 10, shape).astype(float)  # whole numbers leave nothing to round
    held = layout(X)
    for columns in (1, 2, 7, 16, 17):
        theta, weights = (rng.integers(-3, 4, (size, columns)) for size in shape[::-1])
        scores = row_products(held, theta.astype(held.dtype))
        assert scores.flags.f_contiguous
        assert np.array_equal(scores, X @ theta)
        assert np.array_equal(weighted_sums(weights.astype(held.dtype), held), X.T @ weights)


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize("shape", [(30, 5), (3000, 90), (1000, 701)])
def test_a_gram_matrix_in_parts_equals_the_whole_one(form, shape):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) * (rng.random(shape) < np.geomspace(0.2, 1e-4, shape[1]))
    design = problem_of(form(X), np.arange(len(X)) % 2, None).objective.design
    Z, weights = design.dense(slice(None)), rng.random(len(X))
    for rows in (np.arange(len(X)), np.arange(0, len(X), 7), np.arange(0)):
        with own_threads():
            gram = design.gram(weights[rows], rows)
        assert_allclose(gram, (Z[rows].T * weights[rows]) @ Z[rows], atol=1e-9)


@pytest.mark.parametrize("offset", [0, 5, 1e6])
@pytest.mark.parametrize("weight", [None, 1, 1e-200])
def test_the_scatter_is_the_gram_matrix_and_the_class_sums(offset, weight):
    X, y, rng = table(0, 3, rows=50_000, columns=12)
    weights = weight and weight * rng.uniform(0.5, 2, len(y))
    objective = problem_of(3 * (X + offset), y, weights).objective
    Z = objective.design.dense(slice(None))
    weighted, rounding = objective.weighted(Z.T), 1e-5 * objective.total_weight
    assert_allclose(objective.scatter.gram, weighted @ Z, atol=rounding)
    assert_allclose(objective.scatter.class_sums, weighted @ np.eye(3)[y], atol=rounding)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.int8, np.uint16, np.longdouble, bool])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_large_table_of_any_type_is_fitted_in_double_precision(dtype, classes):
    X, y, _ = table(0, classes, rows=15_000, columns=40, common=0)
    X = (X > 0 if dtype is bool else 10 * X + 60).astype(dtype)
    model, doubled = LogisticRegression().fit(X, y), X.astype(float)
    assert distance_in_standard_errors(model, doubled, y) < 1e-3
    assert_allclose(model.log_likelihood_, LogisticRegression().fit(doubled, y).log_likelihood_)


@pytest.mark.filterwarnings("ignore::lrlib.SeparationWarning")
@pytest.mark.parametrize(
    ("rows", "columns", "classes", "is_separated"),
    [
        (100_000, 50, 2, False),
        (15_000, 400, 8, False),
        (120_000, 50, 3, True),
        (1_000_000, 2, 2, True),
        (60_000, 40, 10, True),
    ],
)
def test_a_large_fit_takes_under_half_the_memory_of_its_table(rows, columns, classes, is_separated):
    X, y, _ = table(0, classes, rows=rows, columns=columns)
    if is_separated:
        X[:, 0] = (y == 1) & (np.arange(rows) % 50 == 0)
    model = LogisticRegression(None if columns < 100 else 1)
    assert peak_memory(model.fit, X, y) < X.nbytes / 2
    assert bool(model.separated_) == is_separated


@pytest.mark.parametrize("shape", [(1_000_000, 3), (9000, 900)])
@pytest.mark.parametrize("form", ["single precision", "weighted", "skewed"])
def test_so_does_a_narrow_or_a_wide_one_in_any_form(shape, form):
    X, y, rng = table(0, rows=shape[0], columns=shape[1], common=0)
    X = {"single precision": X.astype(np.float32), "weighted": X, "skewed": np.exp(X)}[form]
    weights = rng.uniform(0.5, 2, len(y)) if form == "weighted" else None
    assert peak_memory(LogisticRegression().fit, X, y, weights) < X.nbytes / 2


def test_weights_are_not_copied_for_a_narrow_table_of_many_classes():
    X, y, rng = table(0, 4, rows=2_000_000, columns=2, common=0)
    assert peak_memory(LogisticRegression().fit, X, y, rng.uniform(0.5, 2, len(y))) < X.nbytes / 2


def test_a_large_frame_of_mixed_types_is_read_in_place():
    X, y, rng = table(0, rows=110_000, columns=40)
    frame = pd.DataFrame(X).astype({1: int, 2: np.float32, 4: np.float16}).add_prefix("x")
    frame["x3"] = X[:, 3] > 1
    for weights in (None, rng.integers(3, size=len(y))):
        model, doubled = LogisticRegression(), frame.astype(float).to_numpy()
        assert peak_memory(model.fit, frame, y, weights) < frame.memory_usage().sum() / 2
        assert (
            distance_in_standard_errors(model, frame, y, 1 if weights is None else weights) < 1e-3
        )
        errors = LogisticRegression().fit(doubled, y, weights).summary()["std_err"]
        assert_allclose(model.summary()["std_err"], errors, rtol=1e-5)
    assert peak_memory(model.decision_function, frame) < doubled.nbytes / 4
    scores = model.decision_function(frame)
    assert_allclose(scores, doubled @ model.coef_[0] + model.intercept_, atol=1e-12)
    frame.loc[1234, "x7"] = np.nan
    for use in (model.predict, lambda frame: model.fit(frame, y)):
        with pytest.raises(ValueError, match="row 1234, column 'x7'"):
            use(frame)


@pytest.mark.parametrize("dtype", [None, object, "string", "category"])
def test_text_labels_are_numbered_alike_in_every_part_and_in_little_memory(dtype):
    X, y, _ = table(0, 3, rows=400_000, columns=8)
    y[:100_000] = 2 * (y[:100_000] > 0)  # the first parts never see the middle class
    names = np.array(["a", "bb", "ccc"])[y]
    labels = names if dtype is None else pd.Series(names, dtype=dtype)
    model = LogisticRegression(l2=1)
    assert peak_memory(model.fit, X, labels) < X.nbytes / 2
    assert model.classes_.tolist() == ["a", "bb", "ccc"]
    assert np.array_equal(model.coef_, LogisticRegression(l2=1).fit(X, y).coef_)


@pytest.mark.parametrize("dtype", ["string", "category"])
def test_a_missing_text_label_is_named(dtype):
    with pytest.raises(ValueError, match=r"y is missing .* in row 2"):
        LogisticRegression().fit(np.eye(4), pd.Series(["a", "b", None, "a"], dtype=dtype))
