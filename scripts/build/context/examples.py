"""A text with whatever is known about it. People's labels and the teacher's have this one form."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_psss.annotate.tokens import with_large_cache
from spacy_psss.storage import replacing

Triplet = tuple[int, int, int, int, float]
"""A target's first token and end, an opinion's likewise, and the opinion's orientation. An
unstated target is 0 to 0."""


@dataclass
class Example:
    """A label that nobody gave is None."""

    words: list[str]
    spaces: list[bool]
    source: str
    tones: list[float] | None = None
    """The shares of positive, neutral and negative."""
    orientation: float | None = None
    emotions: list[float | None] | None = None
    """From 0 to 1, in the order of EMOTIONS."""
    triplets: list[Triplet] | None = None
    weight: float = 1.0
    is_liked: bool | None = None
    """For a whole review: whether its rating is high."""

    @classmethod
    def of(cls, text: str, source: str) -> "Example":
        doc = english().make_doc(" ".join(text.split()))
        return cls([token.text for token in doc], [bool(t.whitespace_) for t in doc], source)

    @property
    def text(self) -> str:
        return "".join(w + " " * s for w, s in zip(self.words, self.spaces, strict=True))

    def doc(self) -> Doc:
        return Doc(english().vocab, words=self.words, spaces=self.spaces)


@cache
def english() -> Language:
    return with_large_cache(spacy.blank("en"))


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with replacing(path) as file:
        file.writelines(f"{srsly.json_dumps(asdict(example))}\n".encode() for example in examples)


def read_examples(path: Path) -> Iterator[Example]:
    return (Example(**fields) for fields in srsly.read_jsonl(path))
