"""The errors that this package raises on purpose. Each message names its cause in one line."""

from collections.abc import Iterator
from contextlib import contextmanager


class PsssError(ValueError):
    """The base of them all."""


class LexiconError(PsssError):
    """A lexicon or a count table is missing, damaged or too new, or cannot be written."""


class CorpusError(PsssError):
    """Reviews cannot be read, or cannot be learned from."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into an error that names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise PsssError(
            f"{error.name} is not installed. Install spacy-psss with its [{extra}] extra."
        ) from error
