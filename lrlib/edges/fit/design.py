"""From a user's table to the features and classes that the model takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..tables import read_with_row_numbers
from ..tables.labels import find_column, label_key, listed, place, quoted
from ..tables.numbers import MISSING_MARKERS

MAX_CLASSES = 100
MAX_WEIGHTS = 5_000
MAX_ENCODED_CELLS = 100_000_000
_IDENTIFIER = re.compile(
    r"(.*[ _.-])?(id|no|nr|number|code|номер|егн|код)|id[ _].*|(شناسه|شماره|کد)( .*)?|ردیف"
    r"|#|index|row|\(unnamed\)|unnamed: 0"
)


@dataclass
class Design:
    """Complete rows, encoded, with an account of all that was left out."""

    features: pd.DataFrame
    target: pd.Series
    rows_read: int
    missing: dict[str, int]  # empty cells, by column
    references: dict[str, str]  # the category with which each column's others are compared
    columns_left_out: list[str]
    notes: list[str]


def read_design(
    path: str, target: str, ignore: Sequence[str], categorical: Sequence[str], keep: Sequence[str]
) -> Design:
    """Read a file, and encode every usable column but the target as features."""
    table, notes = read_with_row_numbers(path, [*ignore, *categorical])
    target = find_column(target, table.columns)
    ignored = {find_column(name, table.columns) for name in ignore} - {target}
    kept = {find_column(name, table.columns) for name in [*keep, *categorical]}
    _check_classes(table[target].dropna())

    candidates = [name for name in table.columns if name != target and name not in ignored]
    objections = {
        name: objection
        for name in candidates
        if (objection := _objection(table[name].dropna(), name in kept, len(candidates) == 1))
    }
    used = [name for name in candidates if name not in objections]
    if not used:
        reason = next(iter(objections.values()), "")
        raise ValueError(f"There is no column to predict {target!r} from. {reason}")
    notes += objections.values()

    gaps = table[[*used, target]].isna()
    missing = {str(name): int(count) for name, count in gaps.sum().items() if count}
    complete = table.loc[~gaps.any(axis=1), [*used, target]]
    _check_rows_left(complete[target], table[target], missing, notes)
    notes += _notes_on_markers(complete)
    features, references = _encode(complete[used], complete[target].nunique())
    left_out = [name for name in table.columns if name in ignored or name in objections]
    classes = complete[target]
    if classes.dtype.kind == "f":  # gaps turn whole numbers into floats
        whole = (classes % 1 == 0).all() and classes.abs().max() < 2**53
        classes = classes.astype("int64") if whole else classes.map(quoted)
    return Design(features, classes, len(table), missing, references, left_out, notes)


def _check_classes(target: pd.Series) -> None:
    classes = target.nunique()
    if classes == 0:
        raise ValueError(f"The target column {target.name!r} is empty.")
    if classes == 1:
        raise ValueError(
            f"The target column {target.name!r} has one class, {quoted(target.iloc[0])}. "
            "A fit needs two or more."
        )
    fractions = target.dtype.kind == "f" and (target % 1 != 0).any()
    if classes > MAX_CLASSES or _mostly_distinct(target) or (fractions and classes > 10):
        raise ValueError(
            f"The target column {target.name!r} has {classes:,} different values in "
            f"{len(target):,} rows, like a measurement or an identifier. Logistic regression "
            f"predicts a class, one of at most {MAX_CLASSES}."
        )


def _mostly_distinct(column: pd.Series) -> bool:
    distinct = column.nunique()
    return distinct == len(column) > 3 or distinct > max(10, len(column) / 2)


def _objection(column: pd.Series, kept: bool, alone: bool) -> str | None:
    """Why a column is no feature, if it is none."""
    if column.empty:
        return f"Column {column.name!r} is empty, and is left out."
    if kept:
        return None
    if column.dtype.kind not in "if":
        suspect = _mostly_distinct(column)
        kind = "an identifier, a date or free text"
    else:
        suspect = _is_serial_number(column, alone)
        kind = "an identifier"
    if not suspect:
        return None
    return (
        f"{place(column, column.iloc[0])} looks like {kind} ({column.nunique():,} different "
        f"values in {len(column):,} rows), so the column is left out. --keep overrides this."
    )


def _is_serial_number(column: pd.Series, alone: bool) -> bool:
    """Whole numbers that are named as identifiers, or that count the rows."""
    if (column != column.round()).any():
        return False
    name = label_key(re.sub(r"(?<=[a-z])(ID|Id)$", " id", str(column.name)))  # PassengerId
    if _IDENTIFIER.fullmatch(name) and _mostly_distinct(column):
        return column.is_unique or name.endswith("id")  # a "cell number" with repeats is a count
    consecutive = column.is_unique and column.max() - column.min() + 1 == len(column)
    years = column.between(1800, 2100).all()
    return consecutive and len(column) >= 20 and not years and not alone


def _check_rows_left(
    left: pd.Series, target: pd.Series, missing: dict[str, int], notes: list[str]
) -> None:
    if left.nunique() < 2:
        worst = max(missing, key=missing.__getitem__)
        raise ValueError(
            f"{'Only one class' if len(left) else 'No row'} is left without the rows that have "
            f"missing values. Column {worst!r} has the most, {missing[worst]:,}: "
            "fill it in, or leave it out with --ignore."
        )
    if lost := sorted(set(target.dropna()) - set(left)):
        notes.append(f"These classes are left out, as each row has a gap: {listed(lost)}.")


def _notes_on_markers(table: pd.DataFrame) -> list[str]:
    return [
        f"{place(column, text)} is taken for a category. If it means 'missing', empty such cells."
        for _, column in table.select_dtypes(exclude="number").items()
        for text in column.unique()
        if text.lower() in MISSING_MARKERS
    ]


def _encode(table: pd.DataFrame, classes: int) -> tuple[pd.DataFrame, dict[str, str]]:
    """One 0/1 column for each category but the commonest.

    The encoding never looks at the target, so doing it before cross-validation leaks nothing.
    """
    counts = {
        str(name): column.value_counts().sort_index()
        for name, column in table.select_dtypes(exclude="number").items()
    }
    widths = {name: len(counts[name]) - 1 if name in counts else 1 for name in table.columns}
    _check_size(widths, len(table), classes)
    references = {name: str(count.idxmax()) for name, count in counts.items()}
    blocks = []
    for name, column in table.items():
        if name not in references:
            blocks.append(column)
            continue
        reference = references[str(name)]
        dummies = pd.get_dummies(column, dtype=np.float64)
        # A lone category stays, so that the fit names it as a constant column.
        dummies = dummies.drop(columns=reference) if dummies.shape[1] > 1 else dummies
        blocks += [dummy.rename(f"{name}={category}") for category, dummy in dummies.items()]
    features = pd.concat(blocks, axis=1)
    if features.columns.has_duplicates:
        name = features.columns[features.columns.duplicated()][0]
        raise ValueError(f"{name!r} names both a column and a category. Rename the column.")
    # As one array, which the fit and its folds then read without converting it again.
    values = features.to_numpy(np.float64)
    return pd.DataFrame(values, features.index, features.columns, copy=False), references


def _check_size(widths: dict[str, int], rows: int, classes: int) -> None:
    features = sum(widths.values())
    if (features + 1) * (classes - 1) > MAX_WEIGHTS or rows * features > MAX_ENCODED_CELLS:
        widest = max(widths, key=widths.__getitem__)
        culprit = f" Column {widest!r} alone gives {widths[widest]:,}." * (widths[widest] > 1)
        raise ValueError(
            f"The model is too large, with {rows:,} rows, {classes} classes and {features:,} "
            f"features.{culprit} The limits are {MAX_WEIGHTS:,} weights and "
            f"{MAX_ENCODED_CELLS:,} encoded cells; --ignore leaves a column out."
        )
