"""What a run of the default model tells its user."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

import numpy as np
from spacy.tokens import Doc

from ..annotate.annotator import Annotator
from ..annotate.leans import find_terms
from ..batching import batches
from ..lexicon.emotions import SCALE
from ..lexicon.lexicon import Lexicon
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import SENSE_COUNT
from .held_out import Quality

MOVERS = 8


def gains(before: Quality, after: Quality) -> Iterator[str]:
    areas = f"{before.auc:.3f} before, {after.auc:.3f} after"
    yield f"Held-out AUC on {after.reviews:,} reviews: {areas}."
    yield (
        f"  A high-rated review now scores above a low-rated one {after.auc:.1%} of the time "
        f"(it was {before.auc:.1%})."
    )
    yield (
        f"  A review's tone now agrees with its rating {after.tone_accuracy:.1%} of the time "
        f"(it was {before.tone_accuracy:.1%})."
    )


def telling_pairs(lexicon: Lexicon, docs: Sequence[Doc]) -> Iterator[str]:
    """A lexicon has only hashes, so the pairs are spelled as in some of the reviews."""
    says: Counter[str] = Counter()
    annotator = Annotator(lexicon)
    for part in batches(docs):
        tokens, records, overridden = annotator(part)
        keys, firsts, lasts = find_terms(tokens, records, overridden)
        leans = lexicon.leans(keys)
        strings = part[0].vocab.strings
        shown = (firsts != lasts) & (leans != 0)
        columns = tokens.lowers[firsts[shown]], tokens.lowers[lasts[shown]], leans[shown]
        for first, last, lean in zip(*(column.tolist() for column in columns), strict=True):
            if (strings[first] + strings[last]).isalpha():
                says[f"{strings[first]} {strings[last]}"] += lean * abs(lean)
    for label, sign in (("good", 1), ("bad", -1)):
        best = sorted(says, key=lambda pair: -sign * says[pair])[:MOVERS]
        if best := [pair for pair in best if sign * says[pair] > 0]:
            yield f"Pairs that mark a {label} review: {', '.join(best)}"


def movers(base: Lexicon, lexicon: Lexicon) -> Iterator[str]:
    after = lexicon.arrays["orientations"] / SCALE
    before = np.zeros(len(after))
    before[: len(base.arrays["orientations"])] = base.arrays["orientations"] / SCALE
    for row, word in enumerate(lexicon.words[len(base.words) :], len(base.arrays["orientations"])):
        before[row] = base.orientation(word) or 0
    order = np.argsort(after - before, kind="stable")
    for label, rows in (("up", order[::-1][:MOVERS]), ("down", order[:MOVERS])):
        moves = [
            f"  {before[row]:+.2f} to {after[row]:+.2f}  {_row_name(lexicon, row)}"
            for row in rows
            if abs(after[row] - before[row]) >= 0.01
        ]
        yield from [f"Moved {label} most:", *moves] if moves else ()


def _row_name(lexicon: Lexicon, row: int) -> str:
    if row >= SENSE_COUNT:
        return lexicon.words[row - SENSE_COUNT]
    glossary = load_glossary()
    return shorten(f"{glossary.names[row]}: {glossary.glosses[row]}", 76, placeholder=" ...")
