"""JSON and JSON Lines files."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any

from ..errors import CorpusError
from .files import MAX_ROW_LENGTH, InputFile, Row, bounded_lines, named_cells

MAX_DEPTH = 30
STREAMED_BYTES = 20_000_000  # a shorter list is read faster whole
_decode = json.JSONDecoder(strict=False, parse_int=str).decode
_TOO_DEEP = f"JSON nested more than {MAX_DEPTH} deep"


def json_rows(file: InputFile, names: Sequence[str]) -> Iterator[Row]:
    """Go by the content, since public dumps of JSON Lines are often named .json."""
    with file.open_text() as stream:
        first, _, second = stream.read(MAX_ROW_LENGTH // 10).strip().partition("\n")
    is_list = first.startswith("[")
    if (file.suffix != ".json" and not is_list) or (second and not _line_row(1, first).fault):
        lines = bounded_lines(file.open_text())
        yield from (_line_row(row, line) for row, line in lines if line.strip())
        return
    is_streamed = is_list and file.size > STREAMED_BYTES
    file.check_size(file.size, whole=not is_streamed)
    with file.open_text() as stream:
        try:
            items = _streamed(stream) if is_streamed else _items(_decode(stream.read() or "[]"))
            yield from numbered_rows(items)
        except json.JSONDecodeError as error:
            raise CorpusError(f"it is not valid JSON ({error}).") from error
        except RecursionError as error:
            raise CorpusError(f"it has {_TOO_DEEP}, which is the limit.") from error


def numbered_rows(items: Iterable[object]) -> Iterator[Row]:
    return (Row(row, _flat_cells(item)) for row, item in enumerate(items, 1))


def _flat_cells(value: object) -> dict[str, object]:
    if isinstance(value, list):
        return named_cells(("", cell) for cell in value)
    return named_cells(_fields(value if isinstance(value, dict) else {"text": value}))


def _fields(value: object, path: tuple[str, ...] = (), depth: int = 0) -> Iterator[tuple[str, Any]]:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _fields(part, (*path, key), depth + 1)
    elif isinstance(value, list) and any(isinstance(part, dict | list) for part in value):
        for part in value:
            yield from _fields(part, path, depth + 1)
    else:
        yield ".".join(path), value


def _line_row(row: int, line: str) -> Row:
    try:
        return Row(row, _flat_cells(_decode(line.strip().strip("\ufeff,"))))
    except (ValueError, RecursionError) as error:
        return Row(row, {}, "invalid JSON" if isinstance(error, ValueError) else _TOO_DEEP)


def _streamed(stream: IO[str]) -> Iterator[object]:
    import json_stream

    row = 1
    try:
        for item in chain.from_iterable(json_stream.load_many(stream)):
            yield json_stream.to_standard_types(item)
            row += 1
    except (OSError, TypeError, ValueError) as error:
        raise CorpusError(f"item {row} is not valid JSON ({error}).") from error


def _items(value: Any) -> Iterable[object]:
    """The reviews: a list, bare or under a key; objects by their ids; or a table of pandas'."""
    if not isinstance(value, dict) or not value:
        return value if isinstance(value, list) else []
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = (row if isinstance(row, list) else [] for row in value["data"])
        return (dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows)
    parts, lists = list(value.values()), dict(_object_lists(value))
    if lists and (len(parts) < 2 or not _are_alike(parts)):
        # Lists of links or of field names stand beside the reviews, and have no prose.
        names = [name for name in lists if any(map(_has_prose, lists[name]))]
        if len(names) > 1:
            raise CorpusError(f"it holds several lists ({', '.join(names)}). Save one on its own.")
        return lists[names[0] if names else max(lists, key=lambda name: len(lists[name]))]
    if _are_alike(parts) and all(key.isdigit() for key in parts[0]):
        return ({name: column.get(key) for name, column in value.items()} for key in parts[0])
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return (dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True))
    return parts if _are_alike(parts) else [value]


def _are_alike(parts: Sequence[Any]) -> bool:
    return all(isinstance(part, dict) and part.keys() & parts[0].keys() for part in parts)


def _object_lists(value: dict[str, Any], path: str = "") -> Iterator[tuple[str, list[object]]]:
    for key, part in value.items():
        if isinstance(part, dict):
            yield from _object_lists(part, f"{path}{key}.")
        elif isinstance(part, list) and part and isinstance(part[0], dict):
            yield path + key, part


def _has_prose(item: object) -> bool:
    return any(isinstance(cell, str) and cell.count(" ") > 1 for _, cell in _fields(item))
