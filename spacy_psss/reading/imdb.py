"""The Large Movie Review Dataset (aclImdb), as a folder or an archive, read in place."""

import os
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from ..errors import CorpusError
from .files import MAX_ROW_LENGTH, too_long
from .reviews import Entry

_RATED = re.compile(r"(?:^|/)(?:pos|neg)/\d+_(\d+)\.txt$")


def imdb_entries(path: Path) -> Iterator[Entry]:
    files = _folder_files(path) if path.is_dir() else _archive_files(path)
    row = 0
    for row, (name, stars, content) in enumerate(files, 1):
        if len(content) == MAX_ROW_LENGTH:
            raise too_long(name)
        yield Entry(row, [content.decode("utf-8-sig")], stars, source=name)
    if not row:
        raise CorpusError(
            "it has no reviews laid out as aclImdb's are (pos/ID_STARS.txt, neg/ID_STARS.txt). "
            "For other formats, name the files themselves."
        )


def _archive_files(path: Path) -> Iterator[tuple[str, str, bytes]]:
    try:
        with tarfile.open(path) as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or all stay in memory
                if member.isfile() and (match := _RATED.search(member.name)):
                    # The stream stands at the content: extractfile() would take as long again.
                    size = min(member.size, MAX_ROW_LENGTH)
                    yield member.name, match[1], archive.fileobj.read(size)
            while archive.fileobj.read(1 << 20):
                pass  # gzip's checksum is at the very end
    except tarfile.TarError as error:
        raise CorpusError("it is damaged, cut short or not a tar archive.") from error


def _folder_files(path: Path) -> Iterator[tuple[str, str, bytes]]:
    for folder, subfolders, names in os.walk(path):
        subfolders.sort()
        kind = Path(folder).resolve().name
        for name in sorted(names):
            if match := _RATED.search(f"{kind}/{name}"):
                file = Path(folder, name)
                with file.open("rb") as stream:
                    content = stream.read(min(file.stat().st_size, MAX_ROW_LENGTH))
                yield str(file), match[1], content
