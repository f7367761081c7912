"""Rows of cells, as CSV files and worksheets have them, into records under their header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest

from .cleaning import as_text, clean_text
from .files import SUBHEADING, Row, named_cells
from .names import could_be_heading, is_heading, same_name
from .ratings import parse_rating

Cells = Sequence[object]
HEAD_ROWS = 50
_MOST_SUBHEADINGS = 2
_TOTALS = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.I)
_NUMBER_OR_DATE = re.compile(r"\d[\d\s:./+TZ-]*(?:[AP]M)?")


def grid_rows(grid: Iterable[Cells], wanted: Sequence[str]) -> Iterator[Row]:
    """Number the rows as a spreadsheet does. `wanted` are columns that the user has named."""
    rows = ((number, cells) for number, cells in enumerate(grid, 1) if is_filled(cells))
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    start, header = _find_header([cells for _, cells in head], wanted)
    width = len(header) or Counter(len(cells) for _, cells in head).most_common(1)[0][0]
    labels = [" ".join(clean_text(cell).split()) for cell in header or [""] * width]
    names = list(named_cells((label, None) for label in labels))
    last = min(start + _MOST_SUBHEADINGS, len(head) - 1)
    while header and start < last and _is_subheading([cells for _, cells in head[start:]]):
        yield Row(head[start][0], dict(zip(names, head[start][1], strict=False)), SUBHEADING)
        start += 1
    for (number, cells), (_, below) in pairwise(chain(head[start:], rows, [(0, ())])):
        if not below and width > 1 and _TOTALS.fullmatch(as_text(cells[0]).strip()):
            yield Row(number, {}, "the table's totals")
        elif len(cells) > width and is_filled(cells[width:]):
            yield Row(number, {}, "more cells than the header")
        elif cells != header:  # files that were joined end to end repeat it
            yield Row(number, dict(zip(names, cells, strict=False)))


def is_filled(cells: Cells) -> bool:
    return any(as_text(cell).strip() for cell in cells if cell != "")


def count_headings(cells: Cells) -> int:
    """How many cells name texts or ratings; 0 for a row that is mostly data."""
    known = sum(is_heading(cell) for cell in cells if isinstance(cell, str))
    return known if known > sum(map(_is_figure, cells)) else 0


def has_columns(head: Sequence[Cells]) -> bool:
    """False for plain texts that were split at their own commas."""
    wide = [cells for cells in head if len(cells) > 1]
    is_even = len(wide) == len(head) and len({len(cells) for cells in wide}) == 1
    has_values = 2 * len(wide) > len(head) and _value_columns(wide)
    return bool(is_even or has_values or any(map(count_headings, wide)))


def _find_header(head: Sequence[Cells], wanted: Sequence[str]) -> tuple[int, Cells]:
    """Where the data starts, and the header, which is empty if there is none."""
    filled = [sum(bool(as_text(cell).strip()) for cell in cells) for cells in head]
    for i, (cells, below) in enumerate(pairwise(head)):
        filled[i] += not is_filled(cells[:1]) and is_filled(below[:1])  # pandas' unnamed index
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    known = [
        count_headings(cells) + sum(same_name(as_text(c), name) for c in cells for name in wanted)
        for cells in head
    ]
    # A title fills a cell or two, a header most of the table's width.
    wide = [i for i in range(len(head)) if 2 * filled[i] > usual or known[i] > 1]
    best = max(wide, key=lambda i: (known[i], filled[i] if known[i] else 0))
    is_header = known[best] or _stands_apart(head[best], head[best + 1 :])
    return (best + 1, head[best]) if is_header else (0, ())


def _stands_apart(cells: Cells, below: Sequence[Cells]) -> bool:
    """Whether a row without the usual headings is a header all the same."""
    labels = [as_text(cell) for cell in cells if as_text(cell)]
    if labels == [str(i) for i in range(len(labels))]:  # as pandas numbers them
        return True
    if any(map(_is_figure, cells)) or any(map(could_be_heading, labels)):
        return not any(map(_is_figure, cells))
    above_values = [as_text(cells[i]) for i in _value_columns(below) if i < len(cells)]
    if any(above_values):
        return not any(map(parse_rating, above_values))
    return len(labels) > 1 and all(map(str.isidentifier, labels))


def _is_subheading(rows: Sequence[Cells]) -> bool:
    """Whether the first row has labels where the others have numbers, dates or ratings."""
    cells = (rows[0][i] for i in _value_columns(rows[1:]) if i < len(rows[0]))
    labels = list(filter(None, map(clean_text, cells)))
    if any(map(_is_value, labels)):
        return False
    return len(labels) > 1 or any(map(could_be_heading, labels))


def _value_columns(rows: Sequence[Cells]) -> list[int]:
    columns = (list(filter(as_text, column)) for column in zip_longest(*rows))
    return [i for i, cells in enumerate(columns) if 3 * sum(map(_is_value, cells)) > 2 * len(cells)]


def _is_value(cell: object) -> bool:
    return bool(parse_rating(cell) or _NUMBER_OR_DATE.fullmatch(as_text(cell).strip()))


def _is_figure(cell: object) -> bool:
    return _is_value(cell) and not as_text(cell).replace(" ", "").isalpha()
