"""What the estimators accept. Clean arrays skip scikit-learn's slower checks."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..maths.checks import Array, as_numbers
from .blocks import slices
from .lazy_rows import FrameRows

MAX_CELLS = 2_000_000_000
MAX_CLASSES = 1_000
LABELS_AT_ONCE = 30_000  # fewer than an int16 can number


def check_columns(estimator: Any, X: Any, table: Any, reset: bool) -> None:
    """Record the columns' number and names, or compare them with those recorded."""
    _check_column_order(estimator, X, reset)
    known = getattr(estimator, "feature_names_in_", None)
    if isinstance(X, pd.DataFrame):
        settled = not reset and known is not None and X.columns.tolist() == known.tolist()
    else:
        if reset:
            estimator.n_features_in_ = table.shape[1]
        unnamed = isinstance(X, np.ndarray) and known is None
        settled = unnamed and table.shape[1] == estimator.n_features_in_
    if not settled:
        validate_data(estimator, X, reset=reset, skip_check_array=True)


def _check_column_order(estimator: Any, X: Any, reset: bool) -> None:
    """scikit-learn compares names only if they are text, and years or positions are not."""
    names = X.columns.tolist() if isinstance(X, pd.DataFrame) else []
    if reset:
        estimator._other_names = [] if names and isinstance(names[0], str) else names
        return
    known = getattr(estimator, "_other_names", [])
    if known and names != known and set(names) == set(known):
        raise ValueError("X has its columns in another order than in fit. Put them in that order.")


def column_name(X: Any, column: int) -> str:
    """How a message refers to a column."""
    return repr(X.columns[column]) if isinstance(X, pd.DataFrame) else str(column)


def check_size(X: Any) -> None:
    """Refuse an empty or oversized table before reading it."""
    shape = X.shape if hasattr(X, "shape") else (len(X),) if isinstance(X, list) else ()
    if shape and shape[0] == 0:
        raise ValueError("X has no rows.")
    if getattr(X, "size", 0) > MAX_CELLS:
        raise ValueError(f"X holds {X.size:,} values; the limit is {MAX_CELLS:,}.")


def refuse_hidden_gaps(X: Any) -> None:
    """Refuse masked cells and NaT, which conversion would turn into ordinary numbers."""
    if isinstance(X, np.ndarray) and X.ndim == 2:
        gaps = np.ma.getmask(X) | (X.dtype.kind in "mM" and np.isnat(np.asarray(X)))
        if gaps.any():
            row, column = np.argwhere(gaps)[0]
            refuse_value(X, row, column, infinite=False)


def as_numeric_table(X: Any, accept_sparse: bool = False, finite: bool = True) -> Any:
    """A 2-D array or CSR matrix of numbers, copied only where it must be."""
    check_size(X)
    refuse_hidden_gaps(X)
    table: Any = _frame_values(X) if isinstance(X, pd.DataFrame) else X
    plain = type(table) is np.ndarray and table.dtype.kind in "biuf"
    if not (plain and table.ndim == 2 and table.size):
        formats = "csr" if accept_sparse else False
        table = check_array(table, accept_sparse=formats, dtype=float, ensure_all_finite=False)
    if finite:
        check_finite(X, table)
    return table


def as_classes(y: Any, sample_weight: Any, rows: int) -> tuple[Array, Array, Any, Any]:
    """The classes, class numbers and weights (or None), and the rows kept (None for all)."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None.")
    labels = _as_labels(y)
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if len(labels) != rows:
        raise ValueError(f"X has {rows} rows but y has {len(labels)} labels: give one per row.")
    if isinstance(y, list) and labels.dtype.kind == "U":  # numpy has spelt any NaN as "nan"
        _refuse_missing_labels(np.array(y, dtype=object).ravel())
    _refuse_missing_labels(labels)
    weights, kept = _as_weights(sample_weight, rows), None
    if weights is not None and not weights.all():
        kept = np.flatnonzero(weights)
        labels, weights = labels[kept], weights[kept]
    classes, numbers = _number_labels(labels)
    if classes.dtype.kind == "f" and len(classes) > 2 and (classes % 1).any():
        raise ValueError("Unknown label type: y is continuous, but a classifier needs classes.")
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}; a fit needs two or more.")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES:,}.")
    return classes, numbers, weights, kept


def _frame_values(frame: pd.DataFrame) -> Array:
    dtypes = set(frame.dtypes.tolist())
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes):
        return frame.to_numpy(dtype=float if len(dtypes) > 1 else None)
    for name, column in frame.items():
        if column.dtype.kind not in "biuf":
            try:
                column.astype(float)
            except (TypeError, ValueError) as error:
                raise ValueError(f"Column {name!r} must hold numbers: {error}") from None
    return frame.to_numpy(dtype=float, na_value=np.nan)


def is_surely_finite(values: Array) -> bool:
    """A quick test, which very large finite values can also fail."""
    if values.dtype.kind != "f":
        return True
    with np.errstate(all="ignore"):
        if values.flags.forc and values.itemsize > 2:
            flat = values.ravel("K")
            return bool(np.isfinite(np.dot(flat, flat)))
        return bool(np.isfinite(values.sum(dtype=np.promote_types(values.dtype, np.float32))))


def check_finite(X: Any, table: Any) -> None:
    """Refuse a NaN or infinity in the table that was made from X."""
    if isinstance(table, FrameRows):
        if all(map(is_surely_finite, table.columns)):
            return
        table = table[:]
    if is_surely_finite(table.data if sparse.issparse(table) else table):
        return
    if sparse.issparse(table):
        entries = table.tocoo()
        bad = ~np.isfinite(entries.data)
        rows, columns = entries.row[bad], entries.col[bad]
    else:
        rows, columns = np.nonzero(~np.isfinite(table))
    if len(rows):
        refuse_value(X, rows[0], columns[0], infinite=np.isinf(table[rows[0], columns[0]]))


def refuse_value(X: Any, row: int, column: int, infinite: bool) -> None:
    """Say where X has a missing or infinite value."""
    raise ValueError(
        f"X has {'an infinite' if infinite else 'a missing (NaN)'} value in row {row}, "
        f"column {column_name(X, column)}. Drop or fill such values first."
    )


def _as_labels(y: Any) -> Array:
    dtype = getattr(y, "dtype", None)
    is_packed = isinstance(dtype, pd.StringDtype) and dtype.storage != "python"
    if not (is_packed or isinstance(dtype, pd.CategoricalDtype)) or pd.isna(y).any():
        return np.asarray(y)
    coded = pd.Categorical(y)  # numpy would make a new string for every row
    return np.asarray(coded.categories)[coded.codes]


def _refuse_missing_labels(labels: Array) -> None:
    if labels.dtype.kind in "fOM":
        bad = ~np.isfinite(labels) if labels.dtype.kind == "f" else pd.isna(labels)
        if bad.any():
            raise ValueError(f"y is missing (NaN) or infinite in row {bad.argmax()}.")


def _number_labels(labels: Array) -> tuple[Array, Array]:
    if labels.dtype.kind in "biuf":  # the usual labels, 0 and 1, need no sorting
        ones = labels == 1
        if 0 < (count := np.count_nonzero(ones)) == np.count_nonzero(labels) and count < len(ones):
            return np.array([0, 1], labels.dtype), ones.view(np.int8)
    if labels.dtype.kind in "iu" and labels.min() >= 0 and labels.max() < MAX_CLASSES:
        present = np.bincount(labels.astype(np.intp, copy=False)) > 0
        order = present.cumsum(dtype=np.int16) - 1  # short numbers keep a tall table's fit small
        numbers = labels.astype(np.int16) if present.all() else order[labels]
        return np.flatnonzero(present).astype(labels.dtype), numbers
    # In parts, since pandas sizes its hash table by the number of rows.
    numbers = np.empty(len(labels), np.int16)
    runs, seen = slices(len(labels), LABELS_AT_ONCE), []
    for run in runs:
        numbers[run], found = pd.factorize(labels[run])
        seen.append(np.asarray(found, dtype=labels.dtype))
    try:
        classes = np.unique(np.concatenate(seen))
    except TypeError:
        raise ValueError("y mixes text and numbers. Give its labels one type.") from None
    for run, found in zip(runs, seen, strict=True):
        numbers[run] = np.searchsorted(classes, found)[numbers[run]]
    return classes, numbers


def _as_weights(sample_weight: Any, rows: int) -> Array | None:
    if sample_weight is None:
        return None
    weights = as_numbers(sample_weight, "sample_weight")
    if weights.ndim == 0:
        weights = np.full(rows, weights)
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight must have shape ({rows},), not {weights.shape}.")
    if weights.min() < 0:
        raise ValueError(f"sample_weight is negative in row {weights.argmin()}.")
    if not weights.any():
        raise ValueError("Every sample weight is zero, so there are no rows to fit.")
    return weights
