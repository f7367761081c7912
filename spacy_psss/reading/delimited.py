"""CSV and TSV files."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ..errors import CorpusError
from .cleaning import MAX_REVIEW_LENGTH
from .files import Record, bounded_lines, open_text, too_long
from .grids import HEAD_ROWS, count_known_names, grid_records, is_filled

_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"


def delimited_records(path: Path) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_REVIEW_LENGTH))
    separator = _find_separator(path)
    quoted = separator != "\t" or _uses_quoting(path)
    return grid_records(_rows(path, separator, quoted=quoted))


def starts_with_header(path: Path) -> bool:
    """Whether a .txt file is a table, as a spreadsheet's "tab delimited" export is."""
    with open_text(path) as stream:
        line = next(bounded_lines(stream), "")
    return any(count_known_names(line.split(s)) > (s != "\t") for s in _SEPARATORS if s in line)


def _rows(
    path: Path, separator: str, *, quoted: bool = True, strict: bool = True
) -> Iterator[list[str]]:
    with open_text(path) as stream:
        reader = csv.reader(
            bounded_lines(stream),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=strict,
        )
        line = 1
        try:
            for cells in reader:
                yield cells
                line = reader.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                unclosed = " (or a quote there is never closed)" if reader.line_num > line else ""
                raise too_long(f"the cell at line {line}{unclosed}") from error
            raise CorpusError(
                f'the row at line {line} has a stray or unclosed quote. Put the whole cell in "" '
                "and double each quote inside it."
            ) from error


def _find_separator(path: Path) -> str:
    """The one that reveals a header, or else gives the most rows the same number of cells."""
    scores: dict[str, tuple[int, float]] = {}
    for separator in _SEPARATORS + _NO_SEPARATOR:
        head: list[list[str]] = []
        with suppress(CorpusError):  # reading with the chosen separator reports it
            head.extend(islice(filter(is_filled, _rows(path, separator, strict=False)), HEAD_ROWS))
        known = max((count_known_names(cells) for cells in head if len(cells) > 1), default=0)
        widths = Counter(len(cells) for cells in head if len(cells) > 1)
        scores[separator] = known, max(widths.values(), default=0) / max(len(head), 1)
    # A table of one column has commas in its text, and they separate nothing.
    headed = bool(head and count_known_names(head[0]))
    best = max(_SEPARATORS, key=scores.__getitem__)
    known, share = scores[best]
    return best if known or (share > 0.5 and not headed) else _NO_SEPARATOR


def _uses_quoting(path: Path) -> bool:
    """Spreadsheets quote TSV cells, and database dumps don't: there a quote is only a quote."""
    try:
        for cells in _rows(path, "\t"):
            # Two stray quotes can pair up and swallow the rows between them.
            if any("\n" in cell and cell.count("\t") >= len(cells) - 1 > 0 for cell in cells):
                return False
    except CorpusError:
        return False
    return True
