"""Parquet files and Excel workbooks. Their libraries load only when such a file comes."""

import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from ..errors import CorpusError
from .columns import quoted
from .files import Record, open_seekable
from .grids import HEAD_ROWS, Cells, count_known_names, grid_records, is_filled
from .json_files import as_record


def parquet_records(path: Path) -> Iterator[Record]:
    import pyarrow
    import pyarrow.parquet

    with open_seekable(path) as stream:
        try:
            # With a buffer, a large row group is read in pieces.
            file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            batches = file.iter_batches(batch_size=1000, use_threads=False)
            yield from enumerate((as_record(row) for b in batches for row in b.to_pylist()), 1)
        except pyarrow.ArrowException as error:
            raise CorpusError(f"it is damaged or not Parquet ({error})") from error


def xlsx_records(path: Path) -> Iterator[Record]:
    import openpyxl

    with open_seekable(path) as stream:
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            yield from grid_records(_sheet_rows(_find_sheet(workbook)))
        except (BadZipFile, KeyError, SyntaxError) as error:
            raise CorpusError(
                f"it is damaged, has a password or is not an xlsx workbook ({error})."
            ) from error


def _find_sheet(workbook: Any) -> Any:
    heads = {
        sheet.title: list(islice(filter(is_filled, _sheet_rows(sheet)), HEAD_ROWS))
        for sheet in workbook.worksheets
        if sheet.sheet_state == "visible"
    }
    scores = {
        title: max(count_known_names(cells) for cells in head)
        for title, head in heads.items()
        if head
    }
    if not scores:
        raise CorpusError("it holds no reviews.")
    best = [title for title in scores if min(scores[title], 2) == min(max(scores.values()), 2)]
    if len(best) > 1:
        raise CorpusError(
            f"the reviews could be on the sheets {quoted(best)}. Save each that you want as a "
            "file of its own."
        )
    return workbook[best[0]]


def _sheet_rows(sheet: Any) -> Iterator[Cells]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs write wrong ones, which would hide rows
    for cells in sheet.iter_rows(values_only=True):
        yield [unescape(cell) if isinstance(cell, str) else cell for cell in cells]
