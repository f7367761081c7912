"""Output files, which appear whole or not at all, and never in place of an input."""

import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ..errors import PsssError


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_dir():
        raise PsssError(f"--output {path} is a folder. Name a file.")
    for source in filter(Path.exists, inputs) if path.exists() else ():
        if path.samefile(source) or path.resolve().is_relative_to(source.resolve()):
            raise PsssError(f"--output {path} is also the input. Name another file.")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place once the block has ended well."""
    if path.exists() and not path.is_file():  # a device or a pipe must stay what it is
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        stream = partial.open("xb")
    except OSError as error:
        raise PsssError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        with stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
