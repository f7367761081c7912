"""Annotated texts as a terminal table, CSV, JSON Lines or a DocBin."""

import csv
import io
import json
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from spacy.tokens import Doc, DocBin

from ..display.table import LAYOUTS, Row
from ..display.wording import signed, strongest
from ..reading import Review
from .terminal import printable

Results = Iterable[tuple[Doc, Review]]

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?")
_WIDTHS = {
    "source": 20, "row": 5, "rating": 6, "text": 16, "sense": 22, "emotion": 9, "orientation": 11,
    "negated": 7, "answer": 9, "tone": 8, "topic": 20, "sentence": 8,
}  # fmt: skip
_KEPT_WIDTH = 14
_RIGHT_ALIGNED = ("row", "rating", "orientation", "sentence")
_TABLE_COLUMNS = {
    "token": ("text", "sense", "orientation", "negated", "emotions"),
    "sentence": ("sentence", "emotion", "orientation", "tone", "text"),
    "opinion": ("topic", "emotion", "orientation", "opinion"),
    "doc": ("emotion", "orientation", "answer", "tone", "text"),
}


class Writer:
    """Turns a batch of results into JSON Lines. Workers get a copy, and return only the lines.

    place: The fields of a `Review` that start each row.
    kept: The names of the input's columns that end it.
    """

    def __init__(
        self,
        by: str,
        prefix: str,
        emotion_names: Sequence[str],
        place: Sequence[str],
        kept: Sequence[str],
    ) -> None:
        self.by, self.prefix, self.place = by, prefix, place
        self.emotions = LAYOUTS[by].emotion_columns(emotion_names)
        own = [*place, *LAYOUTS[by].columns(emotion_names)]
        self.kept = [f"input_{name}" if name in own else name for name in kept]
        self.columns = own + self.kept

    def __call__(self, results: Results) -> str:
        return self.lines(self._rows(results))

    def header(self) -> str:
        return ""

    def lines(self, rows: Iterable[Row]) -> str:
        return "".join(json.dumps(dict(zip(self.columns, r, strict=True))) + "\n" for r in rows)

    def _rows(self, results: Results) -> Iterator[Row]:
        for doc, review in results:
            start = tuple(getattr(review, name) for name in self.place)
            rows = LAYOUTS[self.by].rows(doc, review.text, self.prefix)
            yield from (start + row + review.kept for row in rows)


class CsvWriter(Writer):
    """Writes CSV in which no cell can run as a formula."""

    def header(self) -> str:
        return self.lines([tuple(self.columns)])

    def lines(self, rows: Iterable[Row]) -> str:
        stream = io.StringIO()
        cells = ([_as_text_cell(x) if type(x) is str else x for x in row] for row in rows)
        csv.writer(stream, lineterminator="\n").writerows(cells)
        return stream.getvalue()


class TableWriter(Writer):
    """Writes the main columns, in widths fixed beforehand, so that rows print as they come."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        *shown, self._last = _TABLE_COLUMNS[self.by]
        known = _WIDTHS | {"emotion": max([_WIDTHS["emotion"], *map(cell_len, self.emotions)])}
        self._widths = {name: known[name] for name in (*self.place, *shown)}
        self._widths |= {name: max(_KEPT_WIDTH, cell_len(name)) for name in self.kept}
        taken = sum(width + 2 for width in self._widths.values())
        self._room = max(shutil.get_terminal_size((120, 0)).columns - taken, 24)

    def header(self) -> str:
        return self._line({name: name for name in self._widths}, self._last)

    def lines(self, rows: Iterable[Row]) -> str:
        return "".join(self._row(dict(zip(self.columns, row, strict=True))) for row in rows)

    def _row(self, cells: dict[str, Any]) -> str:
        if self.by == "token":
            return self._line(cells, strongest({name: cells[name] for name in self.emotions}, 2))
        return self._line(cells, _shortened(cells[self._last][: 2 * self._room], self._room))

    def _line(self, cells: dict[str, Any], last: str) -> str:
        padded = []
        for name, width in self._widths.items():
            cell = _as_table_cell(cells[name], name)
            gap = " " * (width - cell_len(cell))
            padded.append(gap + cell if name in _RIGHT_ALIGNED else cell + gap)
        return "  ".join([*padded, printable(last)]).rstrip() + "\n"


def as_docbin(results: Results, *, is_blank: bool, kept: Sequence[str]) -> bytes:
    # The default attributes, all empty without a tagger, would take most of the memory.
    docs = DocBin(["NORM"], store_user_data=True) if is_blank else DocBin(store_user_data=True)
    for doc, review in results:
        doc.user_data.update(row=review.row, source=review.source, rating=review.rating)
        if kept:
            doc.user_data["kept"] = dict(zip(kept, review.kept, strict=True))
        docs.add(doc)
    return docs.to_bytes()


def joined_docbins(parts: Iterable[bytes]) -> bytes:
    whole, *others = (DocBin(store_user_data=True).from_bytes(part) for part in parts)
    for other in others:
        whole.merge(other)
    return whole.to_bytes()


def _as_text_cell(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    if not cell.isprintable():
        cell = "\n".join(map(printable, cell.split("\n")))
    is_formula = cell.lstrip().startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(cell)
    return "'" + cell if is_formula else cell


def _as_table_cell(cell: Any, name: str) -> str:
    if isinstance(cell, float):
        return signed(cell) if name == "orientation" else f"{cell:g}"
    if isinstance(cell, bool) or cell is None:
        return "yes" if cell else ""
    return printable(str(cell))


def _shortened(text: str, width: int) -> str:
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
