"""Opening users' files, and the one place where failing to read one becomes a clear error."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tarfile import TarError
from typing import IO, NamedTuple, cast
from zipfile import BadZipFile, ZipFile

from ..errors import CorpusError
from .cleaning import MAX_REVIEW_LENGTH

SAMPLE_ROWS = 1000
SUBHEADING = "further headings"
MAX_ROW_LENGTH = 10 * MAX_REVIEW_LENGTH
MAX_WHOLE_BYTES = 500_000_000  # for formats that cannot stream
MAX_PACKING = 100  # text packs to a tenth at best
SMALL_BYTES = 50_000_000
_NO_TABLE = re.compile(r"/$|(^|/)(\.|readme|licen[cs]e)[^/]*$", re.I)
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, BadZipFile, TarError, NotImplementedError)
_BLOCK = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Row(NamedTuple):
    """A row's number and its cells by column, with the reason if it is no review."""

    number: int
    cells: dict[str, object]
    fault: str = ""
    source: str = ""  # where the row is a file of its own


def named_cells(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """A column whose name is missing or taken is named by its number."""
    cells: dict[str, object] = {}
    for number, (name, cell) in enumerate(pairs, 1):
        cells[f"{name} ({number})" if name in cells else name or f"column {number}"] = cell
    return cells


class InputFile:
    """A file, unpacked as it is read. `suffix` names the format: ".csv" for "Reviews.CSV.gz"."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_packed = path, path.suffix.lower() in (".gz", ".zip")
        self._member = _only_member(path) if path.suffix.lower() == ".zip" else ""
        self.suffix = Path((self._member or path.name).lower().removesuffix(".gz")).suffix

    def open(self) -> IO[bytes]:
        if self._member:
            with ZipFile(self.path) as archive:
                return archive.open(self._member)
        return cast(IO[bytes], gzip.open(self.path)) if self.is_packed else self.path.open("rb")

    def open_text(self) -> IO[str]:
        encoding = self._encoding if self.path.is_file() else "utf-8-sig"  # a pipe is read once
        return io.TextIOWrapper(self.open(), encoding, newline="")

    def read_whole(self) -> io.BytesIO:
        self.check_size(self.size, whole=True)
        with self.open() as stream:
            return io.BytesIO(stream.read())

    @cached_property
    def size(self) -> int:
        """In bytes, unpacked."""
        with self.open() as stream:
            while self.is_packed and stream.read(_BLOCK):
                self.check_size(stream.tell())
            return stream.seek(0, io.SEEK_END)

    def check_size(self, size: int, *, whole: bool = False) -> None:
        if size > SMALL_BYTES and size > MAX_PACKING * self.path.stat().st_size:
            raise CorpusError(f"it unpacks to more than {MAX_PACKING} times its size, the limit.")
        if whole and size > MAX_WHOLE_BYTES:
            raise CorpusError(f"its format's limit is {MAX_WHOLE_BYTES:,} bytes. Save it as CSV.")

    @cached_property
    def _encoding(self) -> str:
        import chardet

        with self.open() as stream:
            sample = first = stream.read(min(self.size, _BLOCK))
            while sample and sample.isascii():  # which every encoding reads alike
                sample = stream.read(_BLOCK)
            sample = sample + stream.read(_BLOCK) or first
        return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _only_member(path: Path) -> str:
    with ZipFile(path) as archive:
        files = [member for member in archive.infolist() if not _NO_TABLE.search(member.filename)]
    if len(files) != 1 or files[0].flag_bits & 1:
        cause = "has a password" if len(files) == 1 else f"holds {len(files)} files"
        raise CorpusError(f"it {cause}. Unpack it, and name the files to read.")
    return files[0].filename


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Put the file's name before the cause of any failure to read it."""
    try:
        yield
    except CorpusError as error:
        raise CorpusError(f"{source}: {error}") from error
    except UnicodeError as error:
        raise CorpusError(f"{source}: it is not UTF-8 text throughout. Save it as that.") from error
    except _DAMAGE as error:
        raise CorpusError(f"{source}: it is damaged, cut short or misnamed ({error}).") from error
    except OSError as error:
        raise CorpusError(f"{source}: {error.strerror or error}.") from error


def bounded_lines(stream: IO[str]) -> Iterator[tuple[int, str]]:
    """Number the lines, never holding more than one row's limit, and close the stream."""
    with stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_ROW_LENGTH), ""), 1):
            if len(line) == MAX_ROW_LENGTH:
                raise too_long(f"line {number}")
            yield number, line


def too_long(where: str) -> CorpusError:
    return CorpusError(f"{where} is longer than {MAX_REVIEW_LENGTH:,} characters, the limit.")
