"""CSV files, workbooks and Parquet. Each library loads only when such a file comes."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from zipfile import ZipFile, is_zipfile

from ..errors import CorpusError
from .cleaning import MAX_REVIEW_LENGTH
from .files import InputFile, Row, bounded_lines, too_long
from .grids import HEAD_ROWS, Cells, count_headings, grid_rows, has_columns, is_filled
from .json_files import numbered_rows

_SEPARATORS = ",\t;|"
_PROSE_MARKS = re.compile(r"['~\\\0]|[,;] (?=[^\W\d])")
_HEAD_CHARACTERS = 10_000


def delimited_rows(file: InputFile, names: Sequence[str]) -> Iterator[Row]:
    import clevercsv

    csv.field_size_limit(max(csv.field_size_limit(), MAX_REVIEW_LENGTH))
    with file.open_text() as stream:
        head = stream.read(_HEAD_CHARACTERS)
    # What prose uses would be tried as quotes, escapes and separators.
    dialect = clevercsv.Detector().detect(_PROSE_MARKS.sub("", head), list(_SEPARATORS))
    separator = (dialect and dialect.delimiter) or ","
    quoted = separator != "\t" or _uses_quoting(file)
    is_split = has_columns(list(_first_rows(_cells(file, separator, quoted))))
    return grid_rows(_cells(file, separator if is_split else "\x1f", quoted), names)


def starts_with_header(file: InputFile) -> bool:
    """Whether a .txt file is a table, as a spreadsheet's "tab delimited" export is."""
    _, line = next(bounded_lines(file.open_text()), (0, "")) if file.path.is_file() else (0, "")
    return count_headings(re.split(f"[{_SEPARATORS}]", line)) > ("\t" not in line)


def _first_rows(rows: Iterator[Cells]) -> Iterator[Cells]:
    return islice(filter(is_filled, rows), HEAD_ROWS)


def _cells(file: InputFile, separator: str, quoted: bool) -> Iterator[list[str]]:
    lines = (line for _, line in bounded_lines(file.open_text()))
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise too_long(f"the cell at line {line}, if its quote is closed,") from error
        raise CorpusError(
            f'the row at line {line} has a stray or unclosed quote. Put the whole cell in "" '
            "and double each quote inside it."
        ) from error


def _uses_quoting(file: InputFile) -> bool:
    """Spreadsheets quote TSV cells, and database dumps don't: there a quote is only a quote."""
    try:
        rows = _cells(file, "\t", quoted=True)
        # Two stray quotes can pair up and swallow the rows between them.
        return not any("\n" in x and x.count("\t") >= len(row) - 1 > 0 for row in rows for x in row)
    except CorpusError:
        return False


def workbook_rows(file: InputFile, names: Sequence[str]) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if is_zipfile(content := file.read_whole()):
        file.check_size(sum(part.file_size for part in ZipFile(content).infolist()), whole=True)
    content.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(content)
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in visible]
    except CalamineError as error:
        raise CorpusError(f"it cannot be read as a workbook ({error}).") from error
    sheets = [sheet for sheet in sheets if sheet.height]
    scores = [max(map(count_headings, _first_rows(s.iter_rows())), default=-1) for s in sheets]
    # Two headings are enough: sheets that both have a text and a rating are equals.
    best = [s for s, score in zip(sheets, scores, strict=True) if score >= min(max(*scores, 0), 2)]
    if len(best) > 1:
        titles = ", ".join(repr(sheet.name) for sheet in best)
        raise CorpusError(f"the reviews could be on the sheets {titles}. Save each on its own.")
    return grid_rows(best[0].iter_rows() if best else [], names)


def parquet_rows(file: InputFile, names: Sequence[str]) -> Iterator[Row]:
    from arro3.io import read_parquet

    # Parquet is read from its end, which a packed file can reach only by starting over.
    with file.read_whole() if file.is_packed else file.open() as stream:
        stream.seek(max(file.size - 4, 0))
        if stream.read() != b"PAR1":
            raise CorpusError("it is cut short or not Parquet.")
        try:
            batches = read_parquet(stream, batch_size=100)
            yield from numbered_rows(x for b in batches for x in b.to_struct_array().to_pylist())
        except (KeyboardInterrupt, SystemExit, GeneratorExit):
            raise
        except BaseException as error:  # the library's own errors have no narrower base
            raise CorpusError(f"it cannot be read as Parquet ({error}).") from error
