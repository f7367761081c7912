"""The values of senses and words: what training writes and a pipeline reads."""

import os
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..english import grammar
from ..english.derivation import derivations
from ..english.spelling import find_form, misspellings, normalize, respellings, split_words
from ..errors import LexiconError, PsssError
from ..storage import (
    DATA,
    PARTIAL_SUFFIX,
    archive_from_bytes,
    archive_to_bytes,
    read_archive,
    replacing,
    unpack_strings,
)
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import NO_FORM, SENSE_COUNT, load_inventory
from .emotions import EMOTIONS, SCALE, opposite_matrix
from .entries import POS_NAMES, SENSE_NAME, Entry, Values
from .similarity import Similarity

FILE_NAME = "lexicon.npz"
BUNDLED = DATA / "lexicon"
DEEPEST_DERIVATION = 2
RARE_SENSE = 0.03


class Lexicon:
    """Rows are WordNet's senses by id, then `words`, which have values and no sense.

    An idiom is among the `words`, with a space between its tokens.
    """

    def __init__(self, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        self.meta = dict(meta)
        self.arrays = dict(arrays)
        try:
            self.emotion_names: tuple[str, ...] = tuple(meta["emotion_names"])
            self.ratings: tuple[float, ...] = tuple(meta["ratings"])
            self.words = unpack_strings(arrays["words"])
            self._check_shapes()
        except (KeyError, TypeError, ValueError) as error:
            raise LexiconError(f"The lexicon is damaged: {error!r}") from error
        self.word_rows = {word: row for row, word in enumerate(self.words, SENSE_COUNT)}

    def senses(self, word: str, *, pos: str | None = None) -> list[str]:
        """The names of the word's senses, most common first."""
        inventory, part = load_inventory(), _part_of_speech(pos)
        form = find_form(inventory, normalize(word).strip())
        if form == NO_FORM:
            return []
        return [load_glossary().names[sense] for sense in inventory.senses(form, part)[0]]

    def gloss(self, sense: str) -> str | None:
        glossary = load_glossary()
        return glossary.glosses[glossary.ids[sense]] if sense in glossary.ids else None

    def emotions(self, x: str, *, pos: str | None = None) -> dict[str, float] | None:
        values = self._values_of(x, pos)
        return values and dict(zip(self.emotion_names, values.emotions.tolist(), strict=True))

    def orientation(self, x: str, *, pos: str | None = None) -> float | None:
        values = self._values_of(x, pos)
        return values.orientation if values else None

    def intensity(self, x: str, *, pos: str | None = None) -> float | None:
        values = self._values_of(x, pos)
        return values.intensity if values else None

    def similarity(self, x: str, y: str, *, pos: str | None = None) -> float | None:
        """The papers' sentiment similarity, from -2 to 2."""
        first, second = self.entry(x, pos=pos), self.entry(y, pos=pos)
        return self.comparer.between(first, second) if first and second else None

    def most_similar(
        self, x: str, n: int = 10, *, pos: str | None = None
    ) -> list[tuple[str, float]]:
        entry = self.entry(x, pos=pos)
        return (
            self.comparer.nearest_words(x, entry, self.values(entry).emotions, n) if entry else []
        )

    def top_words(self, emotion: str, n: int = 10) -> list[tuple[str, float]]:
        if emotion not in self.emotion_names:
            raise PsssError(
                f"This lexicon has no emotion {emotion!r}. It has: {', '.join(self.emotion_names)}."
            )
        return self.comparer.top_words(self.emotion_names.index(emotion), n)

    def evidence(self, x: str, *, pos: str | None = None) -> dict[str, Any] | None:
        """How often the training reviews used it, and the share of that under each rating."""
        entry = self.entry(x, pos=pos)
        if not entry:
            return None
        # A rare sense is mostly counted through its other words: "awful" as "amazing".
        is_main = entry.shares >= RARE_SENSE * entry.shares.max()
        is_behind = np.isin(self.arrays["counted_rows"], entry.rows[is_main])
        counts = self.arrays["counts"][is_behind].sum(axis=0).tolist()
        total = sum(counts)
        shares = zip(self.ratings, counts, strict=True) if total else ()
        return {"count": total, "ratings": {rating: count / total for rating, count in shares}}

    def entry(self, x: str, *, pos: str | None = None) -> Entry | None:
        """Look up a sense name or a word; None if this lexicon has no value for it."""
        word, part = normalize(x).strip(), _part_of_speech(pos)
        if SENSE_NAME.fullmatch(word) and word in load_glossary().ids:
            return self._known(np.array([load_glossary().ids[word]]), np.ones(1))
        return None if word in grammar.NEVER_SCORED else self._word_entry(word, part)

    def values(self, entry: Entry) -> Values:
        emotions, orientation, intensity = (
            entry.shares.dot(self.arrays[name].take(entry.rows, 0))
            for name in ("emotions", "orientations", "intensities")
        )
        if entry.is_opposite:
            emotions = np.minimum(emotions @ opposite_matrix(self.emotion_names), SCALE)
            orientation = -orientation
        return Values(
            np.rint(emotions) / SCALE, float(orientation) / SCALE, float(intensity) / SCALE
        )

    @property
    def is_published(self) -> bool:
        """Whether one of the papers' models made it, and not the default one."""
        return self.emotion_names != EMOTIONS or "vectors" in self.arrays

    @property
    def has_leans(self) -> bool:
        """Whether training learned a corpus's own words and pairs, for spans' orientation."""
        return len(self.arrays.get("lean_keys", ())) > 0

    def leans(self, keys: np.ndarray) -> np.ndarray:
        """In thousandths, for each of the keys of `annotate.leans.Terms`; 0 if it has none."""
        if not self.has_leans:
            return np.zeros(len(keys), np.int16)
        own = self.arrays["lean_keys"]
        places = own[:-1].searchsorted(keys)
        return self.arrays["leans"].take(places) * (own.take(places) == keys)

    @cached_property
    def comparer(self) -> Similarity:
        return Similarity(self.arrays)

    def to_bytes(self) -> bytes:
        version = 2 if self.has_leans or "tone_scales" in self.meta else 1
        return archive_to_bytes("lexicon", self.meta, self.arrays, version)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Lexicon":
        return cls(*archive_from_bytes("lexicon", content))

    def to_disk(self, path: str | os.PathLike[str]) -> None:
        """Write to a new folder, an empty one, or one that holds a lexicon. Deletes nothing."""
        check_output_folder(Path(path))
        with replacing(Path(path) / FILE_NAME) as file:
            file.write(self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.meta, self.arrays)

    def _values_of(self, x: str, pos: str | None) -> Values | None:
        entry = self.entry(x, pos=pos)
        return self.values(entry) if entry else None

    def _word_entry(self, word: str, pos: int | None, depth: int = 0) -> Entry | None:
        inventory = load_inventory()
        if not word.isalpha() and (idiom := " ".join(split_words(word))) in self.word_rows:
            word = idiom
        for spelling in (word,) if depth else respellings(word):
            if spelling in self.word_rows:
                return self._known(np.array([self.word_rows[spelling]]), np.ones(1))
            form = inventory.form(spelling)
            if form != NO_FORM and inventory.has_senses(form):
                return self._known(*inventory.senses(form, pos))
        # These come first, or "bussiness" would be made of a buss, a kiss.
        for spelling in () if depth else misspellings(word):
            if (form := inventory.form(spelling)) != NO_FORM and inventory.has_senses(form):
                return self._known(*inventory.senses(form, pos))
        for stem, stem_pos, is_opposite in derivations(word) if depth < DEEPEST_DERIVATION else ():
            if stem not in grammar.NEVER_SCORED and (
                entry := self._word_entry(stem, stem_pos, depth + 1)
            ):
                return entry._replace(is_opposite=entry.is_opposite != is_opposite)
        return None

    def _known(self, rows: np.ndarray, shares: np.ndarray) -> Entry | None:
        known = self.arrays["known"].take(rows)
        if not all(known.tolist()):
            rows, shares = rows[known], shares[known] / (shares[known].sum() or 1)
        return Entry(rows, shares) if len(rows) else None

    def _check_shapes(self) -> None:
        rows, arrays = SENSE_COUNT + len(self.words), self.arrays
        expected = dict.fromkeys(("orientations", "intensities", "known"), (rows,)) | {
            "emotions": (rows, len(self.emotion_names)),
            "counts": (len(arrays["counted_rows"]), len(self.ratings)),
        }
        if self.has_leans:
            expected["leans"] = arrays["lean_keys"].shape
        for name, shape in expected.items():
            if arrays[name].shape != shape:
                raise ValueError(f"{name} has the shape {arrays[name].shape}, not {shape}")


def load(path: str | os.PathLike[str] | None = None) -> Lexicon:
    """Open the lexicon in a folder, or the bundled one."""
    if path is None:
        return _load_bundled()
    path = Path(path).expanduser()
    return Lexicon(*read_archive("lexicon", path if path.is_file() else path / FILE_NAME))


def check_output_folder(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise LexiconError(f"{path} is a file. Name a folder for the lexicon.")
    others = (file for file in path.glob("*") if file.suffix != PARTIAL_SUFFIX)
    if not (path / FILE_NAME).is_file() and any(others):
        raise LexiconError(f"{path} holds other files and no lexicon. Name a new or empty folder.")


@cache
def _load_bundled() -> Lexicon:
    return load(BUNDLED)


def _part_of_speech(name: str | None) -> int | None:
    if name and name.upper() not in POS_NAMES:
        raise PsssError(f"pos must be NOUN, VERB, ADJ or ADV, not {name!r}.")
    return POS_NAMES[name.upper()] if name else None
