"""An output file never takes the place of an input."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import PsssError


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_dir():
        raise PsssError(f"--output {path} is a folder. Name a file.")
    for source in filter(Path.exists, inputs) if path.exists() else ():
        if path.samefile(source) or path.resolve().is_relative_to(source.resolve()):
            raise PsssError(f"--output {path} is also the input. Name another file.")
