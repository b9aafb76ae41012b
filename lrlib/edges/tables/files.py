"""From a file to its cells: decompressing, decoding, and splitting into rows and columns."""

import csv
import gzip
import io
import re
import string
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from .layout import HEAD_ROWS, Sheet, find_header
from .numbers import proven_mark

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 16_384  # as in Excel
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252", "cp1256"]
SEPARATORS = "\t;؛|,"  # a tie goes to the first: commas also stand inside numbers
_SAVE_AGAIN = "Save it again as 'CSV UTF-8' or as .xlsx."
_NOT_LETTERS = (string.digits + string.punctuation).encode()
_LETTERS_ONLY = bytes.maketrans(_NOT_LETTERS, b" " * len(_NOT_LETTERS))


def read_sheet(path: Path) -> Sheet:
    """The cells of a text file, gzipped or not, or of a workbook's first table."""
    _check_size(path.stat().st_size, MAX_BYTES, "bytes")
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path.name} is not a whole gzip file: {error}.") from error
    _check_size(len(data), MAX_BYTES, "bytes")
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() == ".xlsx":
        return _workbook_sheet(data)
    return _text_sheet(_decode(data))


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(f"The file is too large: the limit is {limit:,} {unit}.")


def _check_shape(rows: int, columns: int) -> None:
    _check_size(columns, MAX_COLUMNS, "columns")
    _check_size(rows * columns, MAX_CELLS, "cells")


def _decode(data: bytes) -> str:
    found = from_bytes(
        _as_prose(data), cp_isolation=ENCODINGS, threshold=np.inf, preemptive_behaviour=False
    )
    # Valid UTF-8 is no accident, however odd its emoji and symbols look to the detector.
    matches = [match for match in found if match.encoding == "utf_8"] or list(found)
    if not matches or (matches[0].encoding.startswith("cp") and b"\0" in data):
        raise ValueError(
            f"The file is not text in UTF-8, UTF-16 or Windows-1251, 1252 or 1256. {_SAVE_AGAIN}"
        )
    if len(matches) > 1 and not matches[0] < matches[1]:
        raise ValueError(
            f"The file has too few words to tell whether its encoding is {matches[0].encoding} "
            f"or {matches[1].encoding}. {_SAVE_AGAIN}"
        )
    return data.decode(matches[0].encoding).removeprefix("\ufeff")


def _as_prose(data: bytes) -> bytes:
    """A table's words, at paragraph length: the detector takes rows of digits for garbled text."""
    if b"\0" in data[:1000]:  # UTF-16 cannot be cut between bytes
        return data
    words = b" ".join(dict.fromkeys(data.translate(_LETTERS_ONLY).split())) + b" "
    return words * (1 + 500 // len(words))


def _text_sheet(text: str) -> Sheet:
    # Excel hides a first line such as "sep=;", so it has no row number.
    text = re.sub(r'\A"?sep=."?[\r\n]+', "", text).replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    data = text.encode()
    del text
    separator = _separator(list(islice(_lines(data), HEAD_ROWS)))
    if b'"' in data:
        counts = (len(row) for row in _rows(data, separator))
    else:
        counts = (line.count(separator) + 1 for line in _lines(data))
    widths = list(islice(counts, MAX_CELLS + 1))
    _check_shape(len(widths), max(widths, default=0))
    head = list(islice(_rows(data, separator), HEAD_ROWS))
    header = find_header(head)
    point_is_decimal = separator in ",\t|"
    if not separator.isascii():  # pandas' fast parser splits on one byte only
        body = _padded(list(_rows(data, separator))[header + 1 :])
        return Sheet(header + 1, head[header], body, point_is_decimal)

    width = max(widths)
    marks = [proven_mark(row[j] for row in head[header + 1 :] if row[j:]) for j in range(width)]
    decimal = "," if marks.count(",") > marks.count(".") and separator != "," else "."
    trusted = [mark == decimal or (point_is_decimal and "," not in marks) for mark in marks]
    start = sum(1 + "".join(row).count("\n") for row in head[: header + 1])
    offset = sum(map(len, islice(io.BytesIO(data), start)))
    # A header as wide as the widest row keeps pandas from taking a column for the index.
    data = f"{separator.join(map(str, range(width)))}\n".encode() + memoryview(data)[offset:]
    body = _parse(data, separator, decimal, trusted)
    seen = {decimal for j in range(width) if marks[j] == decimal and body[j].dtype != object}
    return Sheet(header + 1, head[header], body, point_is_decimal, seen)


def _separator(lines: list[str]) -> str:
    """The separator that divides the most rows."""
    rows = re.sub(r'"[^"]*"', "", "".join(lines)).split("\n")
    return max(SEPARATORS, key=lambda separator: sum(separator in row for row in rows))


def _padded(rows: list[list[str]]) -> pd.DataFrame:
    return pd.DataFrame(dict(enumerate(zip_longest(*rows))), dtype=object)


def _lines(data: bytes) -> Iterator[str]:
    """One at a time: a list of them all would be another copy of the file."""
    return map(bytes.decode, io.BytesIO(data))


def _rows(data: bytes, separator: str) -> Iterator[list[str]]:
    """Rows of cells. Strict, or a stray quotation mark would swallow the rows below it."""
    done = 0
    try:
        for row in csv.reader(
            _lines(data), delimiter=separator, skipinitialspace=True, strict=True
        ):
            done += 1
            yield row
    except csv.Error as error:
        raise ValueError(
            f"Row {done + 1} cannot be split into cells ({error}). Check its quotation marks."
        ) from error


def _parse(data: bytes, separator: str, decimal: str, trusted: list[bool]) -> pd.DataFrame:
    """The cells as text, except in columns that pandas, which is far faster, cannot misread."""

    def parse(**options: Any) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(data),
            sep=separator,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""],
            **options,
        ).rename(columns=int)

    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        body = parse(decimal=decimal)
    doubtful = [j for j in range(len(trusted)) if not _is_plain(body[j], trusted[j])]
    if doubtful:
        body[doubtful] = parse(usecols=doubtful, dtype=object)
    return body


def _is_plain(column: pd.Series, mark_is_trusted: bool) -> bool:
    if column.dtype.kind == "f":
        return bool(mark_is_trusted or column.isna().all()) and not np.isinf(column).any()
    return column.dtype.kind == "i"


def _workbook_sheet(data: bytes) -> Sheet:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            rows, notes = _workbook_rows(data)
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError, TypeError) as error:
        raise ValueError(
            "The file is not an xlsx workbook, or is damaged or protected by a password. "
            + _SAVE_AGAIN
        ) from error
    header = find_header(rows[:HEAD_ROWS])
    body = _padded(rows[header + 1 :])
    return Sheet(header + 1, rows[header], body, point_is_decimal=True, notes=notes)


def _workbook_rows(data: bytes) -> tuple[list[list[str]], list[str]]:
    """The first visible sheet with a table, and a note if there are others."""
    from openpyxl import load_workbook  # slow to import, and text files do without it

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_size(sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes")
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs record a wrong size
    sheets = [sheet for sheet in sheets if any(set(row) - {None} for row in sheet.values)]
    sheets.sort(key=_holds_table, reverse=True)  # a cover sheet may come first
    rows: list[list[str]] = []
    width = 0
    for row in sheets[0].values if sheets else ():
        rows.append([_cell_text(value) for value in row])
        width = max(width, len(row))
        _check_shape(len(rows), width)
    return rows, [f"Only the sheet {sheets[0].title!r} was read."] if sheets[1:] else []


def _holds_table(sheet: Any) -> bool:
    head = islice(sheet.values, HEAD_ROWS)
    return sum(len(row) - row.count(None) > 1 for row in head) > 1


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # A fourth decimal keeps a stored 1.234 from looking like a thousand and more.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(value).removesuffix(".0"))
    return "" if value is None else str(value).removesuffix(" 00:00:00")
