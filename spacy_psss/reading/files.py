"""Opening users' files, and the one place where failing to read one becomes a clear error."""

import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ..errors import CorpusError
from .cleaning import MAX_REVIEW_LENGTH

# A row's number and its cells by column, or else why the row cannot be read.
Record = tuple[int, dict[str, object] | str]

MAX_ROW_LENGTH = 10 * MAX_REVIEW_LENGTH
_NOT_UTF8 = (
    "it is not UTF-8 text; its encoding may be Windows-1252 or UTF-16. "
    'Save it as UTF-8 (in Excel, "CSV UTF-8").'
)


def format_suffix(path: Path) -> str:
    """The suffix that names the format: ".csv" for "Reviews.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Put the file's name before the cause of any failure to read it."""
    try:
        yield
    except CorpusError as error:
        raise CorpusError(f"{source}: {error}") from error
    except UnicodeDecodeError as error:
        raise CorpusError(f"{source}: {_NOT_UTF8}") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise CorpusError(f"{source}: it is damaged, cut short or not gzip ({error}).") from error
    except OSError as error:
        raise CorpusError(f"{source}: {error.strerror or error}.") from error


def open_text(path: Path) -> IO[str]:
    opener = gzip.open if _is_gzip(path) else io.open
    return opener(path, "rt", encoding="utf-8-sig", newline="")


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    """For formats that are read from their end, which gzip can do only by starting over."""
    if not _is_gzip(path):
        with path.open("rb") as stream:
            yield stream
        return
    with gzip.open(path) as packed, tempfile.TemporaryFile() as unpacked:
        shutil.copyfileobj(packed, unpacked)
        unpacked.seek(0)
        yield unpacked


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    """The stream's lines, never holding more than one row's limit in memory."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_ROW_LENGTH), ""), 1):
        if len(line) == MAX_ROW_LENGTH:
            raise too_long(f"line {number}")
        if number == 1 and "\0" in line:
            raise CorpusError(_NOT_UTF8)
        yield line


def too_long(where: str) -> CorpusError:
    return CorpusError(
        f"{where} is longer than {MAX_REVIEW_LENGTH:,} characters, the limit for one review. "
        "Split or remove it."
    )


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
