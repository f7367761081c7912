"""JSON and JSON Lines files."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from ..errors import CorpusError
from .files import MAX_ROW_LENGTH, Record, bounded_lines, format_suffix, open_text, too_long

_CHUNK = 1 << 16
_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)
_INVALID = (ValueError, RecursionError)


def json_records(path: Path) -> Iterator[Record]:
    """Go by the content, since public dumps of JSON Lines are often named .json."""
    with open_text(path) as stream:
        start = stream.read(_CHUNK).lstrip()
        stream.seek(0)
        named_lines = format_suffix(path) != ".json" and not start.startswith("[")
        if named_lines or _has_a_value_per_line(stream):
            yield from _line_records(stream)
        elif start.startswith("["):
            yield from _numbered(_array_items(stream))
        elif start:
            yield from _numbered(_object_items(_decode(stream.read())))


def _line_records(stream: IO[str]) -> Iterator[Record]:
    for number, line in enumerate(bounded_lines(stream), 1):
        if line := line.strip().strip("\ufeff,"):
            try:
                yield number, as_record(_DECODER.decode(line))
            except _INVALID:
                yield number, "invalid JSON"


def as_record(value: object, prefix: str = "") -> dict[str, object]:
    """Flat cells: nested fields get dotted names, and a list's items are numbered."""
    if isinstance(value, list):
        return {f"column {number}": cell for number, cell in enumerate(value, 1)}
    if not isinstance(value, dict):
        return {"text": value}
    record: dict[str, object] = {}
    for key, cell in value.items():
        if isinstance(cell, dict):
            record.update(as_record(cell, f"{prefix}{key}."))
        else:
            record[prefix + key] = cell
    return record


def _numbered(items: Iterable[object]) -> Iterator[Record]:
    return enumerate(map(as_record, items), 1)


def _has_a_value_per_line(stream: IO[str]) -> bool:
    lines = list(islice(filter(str.strip, iter(lambda: stream.readline(MAX_ROW_LENGTH), "")), 2))
    stream.seek(0)
    try:
        return len(lines) == 2 and isinstance(_DECODER.decode(lines[0]), dict | list)
    except _INVALID:
        return False


def _array_items(stream: IO[str]) -> Iterator[object]:
    """The items of a top-level array, one at a time, where json.load would hold them all."""
    buffer, position, count = stream.read(_CHUNK).lstrip(), 1, 0
    while True:
        position = _GAP.match(buffer, position).end()  # type: ignore[union-attr]
        if buffer.startswith("]", position):
            if (buffer[position + 1 :] + stream.read(_CHUNK)).strip():
                raise CorpusError(f"it is not valid JSON: more follows the list's {count} items.")
            return
        try:
            item, position = _DECODER.raw_decode(buffer, position)
        except _INVALID as error:
            buffer, position = buffer[position:], 0
            more = stream.read(max(_CHUNK, len(buffer)))
            cause = getattr(error, "msg", "nested too deeply")
            if len(buffer) > MAX_ROW_LENGTH and cause.startswith("Unterminated"):
                raise too_long(f"item {count + 1}") from error
            if not more or len(buffer) > MAX_ROW_LENGTH:
                raise CorpusError(f"item {count + 1} is not valid JSON ({cause}).") from error
            buffer += more
        else:
            count += 1
            yield item


def _decode(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except _INVALID as error:
        raise CorpusError(f"it is not valid JSON ({error}).") from error


def _object_items(value: Any) -> Iterable[object]:
    """The reviews inside an object: under one key, by their ids, or as pandas writes tables."""
    if not isinstance(value, dict) or not value:
        raise CorpusError("it holds no list of reviews.")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = [str(name) for name in value["columns"]]
        rows = (row if isinstance(row, list) else [] for row in value["data"])
        return (dict(zip(names, row, strict=False)) for row in rows)
    lists = _record_lists({key: part for key, part in value.items() if key != "schema"})
    if len(lists) > 1:
        raise CorpusError(f"it holds several lists ({', '.join(lists)}). Save one on its own.")
    if lists:
        return next(iter(lists.values()))
    parts = list(value.values())
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return (dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True))
    if not all(isinstance(part, dict) for part in parts):
        return [value]
    if all(key.isdigit() for key in parts[0]):
        return ({name: column.get(key) for name, column in value.items()} for key in parts[0])
    return parts


def _record_lists(value: dict[str, Any]) -> dict[str, list[object]]:
    return {
        name: part
        for name, part in as_record(value).items()
        if isinstance(part, list) and part and isinstance(part[0], dict)
    }
