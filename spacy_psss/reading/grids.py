"""Rows of cells, as CSV files and worksheets have them, into records under their header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from .cleaning import as_text, clean_text
from .files import Record
from .names import is_known_name
from .ratings import parse_rating

Cells = Sequence[object]
HEAD_ROWS = 50
_TOTALS = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.I)


def grid_records(grid: Iterable[Cells]) -> Iterator[Record]:
    """Number the rows as a spreadsheet does, passing over titles, empty rows and the header."""
    rows = ((number, cells) for number, cells in enumerate(grid, 1) if is_filled(cells))
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    start, header = _find_header([cells for _, cells in head])
    width = len(header) or Counter(len(cells) for _, cells in head).most_common(1)[0][0]
    names = _column_names(header, width)
    for (number, cells), (_, below) in pairwise(chain(head[start:], rows, [(0, ())])):
        if not below and width > 1 and _TOTALS.fullmatch(as_text(cells[0]).strip()):
            yield number, "the table's totals"
        elif len(cells) > width and is_filled(cells[width:]):
            yield number, "more cells than the header"
        elif cells != header:  # files that were joined end to end repeat it
            yield number, dict(zip(names, cells, strict=False))


def is_filled(cells: Cells) -> bool:
    return any(as_text(cell).strip() for cell in cells)


def count_known_names(cells: Cells) -> int:
    """How many cells are headings of texts or ratings; 0 for a row that is mostly data."""
    known = sum(is_known_name(cell) for cell in cells if isinstance(cell, str) and len(cell) < 40)
    return known if known > _count_numbers(cells) else 0


def _find_header(head: Sequence[Cells]) -> tuple[int, Cells]:
    """Where the data starts, and the header, which is empty if there is none."""
    filled = [sum(bool(as_text(cell).strip()) for cell in cells) for cells in head]
    known = [count_known_names(cells) for cells in head]
    for i, (cells, below) in enumerate(pairwise(head)):
        # pandas leaves the heading of its index empty.
        filled[i] += not is_filled(cells[:1]) and is_filled(below[:1])
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    # A title fills a cell or two, a header most of the table's width.
    wide = [i for i in range(len(head)) if 2 * filled[i] > usual or known[i] > 1]
    best = max(wide, key=lambda i: (known[i], filled[i] if known[i] else 0))
    cells = head[best]
    labels = [as_text(cell) for cell in cells if as_text(cell)]
    numbered_by_pandas = labels == [str(i) for i in range(len(labels))]
    if known[best] or numbered_by_pandas or not _is_data(cells, head[best + 1 :]):
        return best + 1, cells
    return 0, ()


def _is_data(cells: Cells, later_rows: Sequence[Cells]) -> bool:
    if len(cells) == 1:
        return len(as_text(cells[0]).split()) > 1
    # A word such as "Recommended" is a heading, unless it comes again below.
    recurring = (c for row in later_rows for c, d in zip(cells, row, strict=False) if c == d)
    return _count_numbers(cells) > 0 or any(map(parse_rating, recurring))


def _count_numbers(cells: Cells) -> int:
    return sum(not as_text(cell).isalpha() for cell in cells if parse_rating(cell))


def _column_names(header: Cells, width: int) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header or [""] * width, 1):
        name = " ".join(clean_text(cell).split()) or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)
