"""Versioned archives of arrays: a zip of .npy files and a JSON header, never a pickle."""

import io
import json
import os
import shutil
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from .errors import LexiconError, PsssError

DATA = Path(__file__).parent / "data"
NEWEST_FORMATS = {"lexicon": 2, "count table": 2}
"""Other kinds are at 1. A file has the oldest format that holds its contents."""
PARTIAL_SUFFIX = ".partial"
WORTH_PACKING, SAMPLE_BYTES = 0.5, 2**16
"""An array is compressed if that shrinks a sample of it to this share."""


class Archive(NamedTuple):
    """The contents of one file."""

    header: dict[str, Any]
    arrays: dict[str, np.ndarray]


def pack_strings(strings: Iterable[str]) -> np.ndarray:
    """Strings, which hold no line break, as one array of bytes."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), dtype=np.uint8)


def unpack_strings(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def archive_to_bytes(
    kind: str, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray], version: int = 1
) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        members = {"header.json": json.dumps({"kind": kind, "format": version, **header}).encode()}
        for name, content in (members | {f"{k}.npy": _npy(v) for k, v in arrays.items()}).items():
            # A bare ZipInfo has a fixed date, so equal contents give equal files.
            archive.writestr(zipfile.ZipInfo(name), content, _method(content), compresslevel=4)
    return buffer.getvalue()


def archive_from_bytes(kind: str, content: bytes) -> Archive:
    return _read(kind, io.BytesIO(content), "the given bytes")


def read_archive(kind: str, path: Path) -> Archive:
    if not path.is_file():
        raise LexiconError(f"The {kind} is missing: there is no file {path}.")
    return _read(kind, path, path)


def write_archive(
    kind: str,
    path: Path,
    header: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray],
    version: int = 1,
) -> None:
    with replacing(path) as file:
        file.write(archive_to_bytes(kind, header, arrays, version))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place once the block has ended well."""
    if path.exists() and not path.is_file():  # a device or a pipe must stay what it is
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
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
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _read(kind: str, source: Path | IO[bytes], origin: object) -> Archive:
    newest = NEWEST_FORMATS.get(kind, 1)
    try:
        with zipfile.ZipFile(source) as archive:
            header = json.loads(archive.read("header.json"))
            found_kind, version = header.pop("kind"), int(header.pop("format"))
            readable = found_kind == kind and version <= newest
            arrays = {
                name.removesuffix(".npy"): _array(archive, name)
                for name in archive.namelist()
                if readable and name.endswith(".npy")
            }
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, EOFError,
            AttributeError, RuntimeError, OSError) as error:  # fmt: skip
        raise LexiconError(f"The {kind} in {origin} is damaged: {error}") from error
    if found_kind != kind:
        raise LexiconError(f"Expected a {kind} in {origin}, but it holds a {found_kind}.")
    if not readable:
        raise LexiconError(
            f"The {kind} in {origin} has format {version}, which is newer than this spacy-psss "
            f"reads ({newest}). Upgrade spacy-psss."
        )
    return Archive(header, arrays)


def _array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        member.read()  # the checksum is checked at the end
    return array


def _method(content: bytes) -> int:
    """What packs poorly also unpacks slowly, and would hold up every start."""
    sample = content[len(content) // 2 :][:SAMPLE_BYTES]
    is_worth_it = len(zlib.compress(sample, 1)) < WORTH_PACKING * len(sample)
    return zipfile.ZIP_DEFLATED if is_worth_it else zipfile.ZIP_STORED


def _npy(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()
