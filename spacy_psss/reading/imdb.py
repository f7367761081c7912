"""The Large Movie Review Dataset (aclImdb), as a folder or an archive, read in place."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from ..errors import CorpusError
from .files import MAX_ROW_LENGTH, Row

_RATED = re.compile(r"(?:^|/)(?:pos|neg)/\d+_(\d+)\.txt$")


def imdb_rows(path: Path) -> Iterator[Row]:
    row = 0
    for row, (name, stars, content) in enumerate((_folder if path.is_dir() else _archive)(path), 1):
        yield Row(row, {"text": content.decode("utf-8-sig"), "stars": stars}, source=name)
    if not row:
        raise CorpusError(
            "it has no reviews laid out as aclImdb's are (pos/ID_STARS.txt, neg/ID_STARS.txt). "
            "For other formats, name the files themselves."
        )


def _archive(path: Path) -> Iterator[tuple[str, str, bytes]]:
    with tarfile.open(path) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or all stay in memory
            if member.isfile() and (match := _RATED.search(member.name)):
                # The stream stands at the content: extractfile() would take as long again.
                yield member.name, match[1], archive.fileobj.read(min(member.size, MAX_ROW_LENGTH))
        while archive.fileobj.read(1 << 20):
            pass  # gzip's checksum is at the very end


def _folder(path: Path) -> Iterator[tuple[str, str, bytes]]:
    for file in sorted(path.rglob("*.txt")):
        if match := _RATED.search(file.absolute().as_posix()):
            with file.open("rb") as stream:
                yield str(file), match[1], stream.read(min(file.stat().st_size, MAX_ROW_LENGTH))
