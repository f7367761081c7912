"""Rows as a terminal table, CSV or JSON Lines. Each writer takes one text's rows at a time."""

import csv
import json
import shutil
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

from rich.cells import cell_len, set_cell_size

from ..display.wording import signed, strongest
from .terminal import printable

Row = Sequence[Any]
Writer = Callable[[Iterable[Row]], None]

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_TEXT_COLUMNS = ("source", "text", "sense", "emotion")
_WIDTHS = {
    "source": 20, "row": 5, "rating": 6, "text": 16, "sense": 22, "emotion": 9, "orientation": 11,
    "negated": 7, "answer": 9,
}  # fmt: skip
_RIGHT_ALIGNED = ("row", "rating", "orientation")


def csv_writer(stream: IO[str], columns: Sequence[str], emotions: Sequence[str]) -> Writer:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_as_text_cell, [*columns, *emotions]))
    texts = [index for index, name in enumerate(columns) if name in _TEXT_COLUMNS]

    def write(rows: Iterable[Row]) -> None:
        for cells in map(list, rows):
            for index in texts:
                cells[index] = _as_text_cell(cells[index])
            writer.writerow(cells)

    return write


def jsonl_writer(stream: IO[str], columns: Sequence[str], emotions: Sequence[str]) -> Writer:
    keys = [*columns, *emotions]

    def write(rows: Iterable[Row]) -> None:
        stream.writelines(json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in rows)

    return write


def table_writer(stream: IO[str], columns: Sequence[str], emotions: Sequence[str]) -> Writer:
    """Widths are fixed beforehand, so that rows can be printed as they come."""
    widths = _WIDTHS | {"emotion": max(_WIDTHS["emotion"], *map(cell_len, emotions))}
    by_token = "sense" in columns
    if by_token:
        shown = [name for name in columns if name not in ("i", "emotion")]
    else:
        shown = [name for name in columns if name != "text"]
    room = max(shutil.get_terminal_size((120, 0)).columns - sum(widths[c] + 2 for c in shown), 24)

    def line(cells: Sequence[str], last: str) -> str:
        padded = (
            cell.rjust(widths[name])
            if name in _RIGHT_ALIGNED
            else cell + " " * (widths[name] - cell_len(cell))
            for name, cell in zip(shown, cells, strict=True)
        )
        return "  ".join([*padded, last]).rstrip() + "\n"

    def write(rows: Iterable[Row]) -> None:
        for row in rows:
            cells = dict(zip(columns, row, strict=False))
            if by_token:
                last = strongest(dict(zip(emotions, row[len(columns) :], strict=True)), 2)
            else:
                last = _shortened(printable(cells["text"][: 2 * room]), room)
            stream.write(line([_as_table_cell(cells[name]) for name in shown], printable(last)))

    stream.write(line(shown, "emotions" if by_token else "text"))
    return write


def _as_text_cell(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    if not cell.isprintable():
        cell = "\n".join(map(printable, cell.split("\n")))
    return "'" + cell if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _as_table_cell(cell: Any) -> str:
    if isinstance(cell, float):
        return signed(cell)
    return "yes" if cell is True else printable(str(cell or ""))


def _shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
