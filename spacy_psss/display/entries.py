"""A lexicon's entries as lines of text."""

import shutil
import textwrap
from collections.abc import Iterator

from ..errors import PsssError
from ..lexicon.emotions import leading_emotion
from ..lexicon.lexicon import Lexicon
from .wording import signed

_NEAREST = 6
_SMALLEST_SHOWN = 0.01
_BAR_WIDTH = 16
_SAME_STRENGTH = 0.01


def describe_word(lexicon: Lexicon, word: str, pos: str | None) -> Iterator[str]:
    """The word as a whole, then each of its senses."""
    senses = lexicon.senses(word, pos=pos)
    if not senses:
        _require(lexicon, word, pos)
    if len(senses) != 1:
        whole = f"{len(senses)} senses, weighted by how common they are" if senses else ""
        gloss = lexicon.gloss(word.lower()) or whole or "no sense in WordNet"
        yield from _entry(lexicon, word, gloss, pos)
    for sense in senses:
        if len(senses) > 1:
            yield ""
        yield from _entry(lexicon, sense, lexicon.gloss(sense) or "", pos)


def compare_words(lexicon: Lexicon, first: str, second: str, pos: str | None) -> Iterator[str]:
    pair = first, second
    vectors = [_require(lexicon, word, pos) for word in pair]
    orientations = [lexicon.orientation(word, pos=pos) or 0 for word in pair]
    intensities = [lexicon.intensity(word, pos=pos) or 0 for word in pair]
    similarity = lexicon.similarity(first, second, pos=pos) or 0
    yield f"Similarity: {signed(similarity)}, on a scale from -2 to +2"
    if abs(intensities[0] - intensities[1]) < _SAME_STRENGTH:
        yield "Stronger:   neither"
    else:
        yield f"Stronger:   {pair[intensities[1] > intensities[0]]}"
    yield ""
    rows = [
        ("", *pair),
        ("orientation", *map(signed, orientations)),
        ("intensity", *(f"{value:.2f}" for value in intensities)),
        *(
            (name, *(_bar(vector[name]) for vector in vectors))
            for name in lexicon.emotion_names
            if max(vector[name] for vector in vectors) >= _SMALLEST_SHOWN
        ),
    ]
    widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
    for row in rows:
        yield "".join(map(str.ljust, row, widths)).rstrip()


def _require(lexicon: Lexicon, word: str, pos: str | None) -> dict[str, float]:
    emotions = lexicon.emotions(word, pos=pos)
    if emotions is None:
        raise PsssError(
            f"The lexicon has no values for {word!r}{f' as {pos}' if pos else ''}. "
            "It scores English nouns, verbs, adjectives and adverbs."
        )
    return emotions


def _entry(lexicon: Lexicon, name: str, gloss: str, pos: str | None) -> Iterator[str]:
    yield from _wrapped(f"{name}: ", gloss, hang=2)
    emotions, evidence = lexicon.emotions(name, pos=pos), lexicon.evidence(name, pos=pos)
    if emotions is None or evidence is None:
        yield "  not scored"
        return
    orientation = signed(lexicon.orientation(name, pos=pos) or 0)
    intensity = f"{lexicon.intensity(name, pos=pos):.2f}"
    ranked = sorted(emotions.items(), key=lambda item: -item[1])
    shares = (f"{rating:g}★~{share:.0%}" for rating, share in evidence["ratings"].items() if share)
    uses = f"{evidence['count']:,.0f} use{'s' * (evidence['count'] != 1)} in the training reviews"
    fields = {
        "values": f"{leading_emotion(emotions) or 'neutral'}, orientation {orientation}, "
        f"intensity {intensity}",
        "emotions": ", ".join(f"{n}~{v:.2f}" for n, v in ranked if v >= _SMALLEST_SHOWN),
        "evidence": f"{uses}: {', '.join(shares)}" if evidence["count"] else uses,
        "nearest": ", ".join(w for w, _ in lexicon.most_similar(name, _NEAREST, pos=pos)),
    }
    for label, text in fields.items():
        # A tilde holds a name and its number together while the lines are wrapped.
        yield from (line.replace("~", " ") for line in _wrapped(f"  {label:10}", text, hang=12))


def _wrapped(start: str, text: str, hang: int) -> list[str]:
    width = min(max(shutil.get_terminal_size().columns, 40), 100)
    return textwrap.wrap(text, width, initial_indent=start, subsequent_indent=" " * hang)


def _bar(value: float) -> str:
    return f"{value:.2f} " + "█" * round(value * _BAR_WIDTH)
