"""A file of overrides: a table of keys and values, or JSON."""

import csv
import io
import json
import os
import re
from pathlib import Path
from typing import Any

from ..errors import CorpusError, PsssError
from ..lexicon.overrides import WIDE_DOLLAR, Value, check_override, override_pairs
from .files import InputFile, naming

MAX_BYTES = 5_000_000
SEPARATORS = "\t;,|"
KEY_HEADING = re.compile(r"\b(key|word|phrase|term|token|text|sense)s?\b", re.I)
VALUE_HEADING = re.compile(
    r"\b(value|score|orientation|valence|polarity|sentiment|weight|emotion|override|mean)s?\b", re.I
)
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.I)
EMOTION = re.compile(r"(\w+)\s*[:=]\s*(\d*[.,]?\d+)[\s,;]*")

Line = tuple[int, list[str]]
"""A row's number, and its cells."""


def read_overrides(path: str | os.PathLike[str]) -> list[list[Any]]:
    """Return the [key, value] pairs that the `overrides` setting takes.

    A .json file holds what the setting does. Any other is a table of two columns, with or without
    headings, whose values are numbers, words, "none", or emotions as in "anger:0.7 fear:0.2".
    """
    with naming(str(path)):
        file = InputFile(Path(path).expanduser())
        if file.size > MAX_BYTES:
            raise CorpusError(f"it is larger than {MAX_BYTES:,} bytes, the limit for overrides.")
        with file.open_text() as stream:
            text = stream.read()
        pairs = _json_pairs(text) if file.suffix == ".json" else _table_pairs(text)
        if not pairs:
            raise CorpusError("it holds no overrides. Give each row a word, then its value.")
    return [[key.replace("$", WIDE_DOLLAR), value] for key, value in pairs]


def _json_pairs(text: str) -> list[tuple[str, Value]]:
    try:
        pairs = override_pairs(json.loads(text))
    except (ValueError, RecursionError, PsssError) as error:
        raise CorpusError(f"it is not JSON of keys and values ({error}).") from error
    return [
        _checked(key, _value(value) if isinstance(value, str) else value, f"entry {number}")
        for number, (key, value) in enumerate(pairs, 1)
    ]


def _table_pairs(text: str) -> list[tuple[str, Value]]:
    # A key may be a separator itself, as ";)" is: the right one leaves the most rows whole.
    tables = [_lines(text, separator) for separator in SEPARATORS]
    lines = max(tables, key=lambda lines: sum(len(cells) > 1 for _, cells in lines))
    key, value, width = 0, 1, 2
    first = next((place for place, (_, cells) in enumerate(lines) if len(cells) > 1), None)
    if first is not None and (columns := _columns(lines[first][1])):
        (key, value), width, lines = columns, len(lines[first][1]), lines[first + 1 :]
    pairs = []
    for number, cells in lines:
        if not max(key, value) < len(cells) <= width or not cells[value]:
            raise CorpusError(
                f"row {number} is not a key and a value: {cells!r:.80}. Write 0 for neutral, "
                'and put a cell that holds the separator in "".'
            )
        pairs.append(_checked(cells[key], _value(cells[value]), f"row {number}"))
    return pairs


def _lines(text: str, separator: str) -> list[Line]:
    """The rows that hold something, without empty columns before or cells after."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise CorpusError(f"row {reader.line_num} cannot be read ({error}).") from error
    margin = min((next(i for i, c in enumerate(r) if c) for _, r in rows if any(r)), default=0)
    for _, cells in rows:
        del cells[:margin]
        while cells and not cells[-1]:
            cells.pop()
    return [row for row in rows if row[1]]


def _columns(cells: list[str]) -> tuple[int, int] | None:
    """The places of the key and the value, if these cells are headings."""
    keys, values = (
        [place for place, cell in enumerate(cells) if heading.search(cell.replace("_", " "))]
        for heading in (KEY_HEADING, VALUE_HEADING)
    )
    return next(((key, value) for key in keys for value in values if key != value), None)


def _value(cell: str) -> Value:
    if NUMBER.fullmatch(number := cell.replace("\u2212", "-")):
        return float(number.replace(",", "."))
    if cell and not EMOTION.sub("", cell):
        return {name.lower(): float(n.replace(",", ".")) for name, n in EMOTION.findall(cell)}
    return None if cell.lower() in ("none", "null") else cell


def _checked(key: str, value: Value, where: str) -> tuple[str, Value]:
    try:
        check_override(key, value)
    except PsssError as error:
        raise CorpusError(f"{where}: {str(error).removeprefix('overrides: ')}") from error
    return key, value
