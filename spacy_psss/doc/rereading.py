"""Docs whose tokens cannot be read as they are: merged ones, and those of a bare vocabulary.

Such a Doc is read through a stand-in with the same text, and its tokens get their words' values.
"""

from functools import cache
from itertools import pairwise

import numpy as np
import spacy
from spacy.attrs import IDX, LOWER, ORTH
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..annotate.pooling import token_values
from ..lexicon.emotions import SCALE
from .alignment import carry_cues


def is_bare(doc: Doc) -> bool:
    """On `Vocab()`, words have no lower-case form."""
    return LOWER not in doc.vocab.lex_attr_getters  # type: ignore[attr-defined]


def stand_in(doc: Doc) -> Doc:
    words, spaces, tags = [], [], []
    for token in doc:
        is_merged = len(token.text.split()) > 1
        parts = list(_tokenizer()(token.text)) if is_merged else [token]
        words += [part.text for part in parts]
        spaces += [bool(part.whitespace_) for part in (*parts[:-1], token)]
        tags += [part.pos_ for part in parts]
    return Doc(_tokenizer().vocab, words, spaces, pos=tags, user_data=doc.user_data)


def fold(
    doc: Doc, records: np.ndarray, readings: np.ndarray | None, emotion_names: tuple[str, ...]
) -> tuple[np.ndarray, np.ndarray | None]:
    """From rows for the stand-in's words to rows for the Doc's tokens.

    A merged token has the sense of the word that counts most, and in context their mean.
    """
    starts, orths = doc.to_array([IDX, ORTH]).T
    bounds = [*records["start"].searchsorted(starts).tolist(), len(records)]
    values = token_values(records, readings, emotion_names)
    says = values.weights * abs(values.orientations) + 1e-30 * records["is_scored"]
    # Of words that say equally little, the last is likeliest to be the head.
    chosen = np.array(
        [end - 1 - says[start:end][::-1].argmax() for start, end in pairwise(bounds)], int
    )
    own = records[chosen]
    own["start"], own["word"] = starts, orths
    own["lean"] = np.diff(np.append(0, records["lean"].cumsum())[bounds]).clip(-(2**15), 2**15 - 1)
    carry_cues(own, chosen, np.arange(len(doc)).repeat(np.diff(bounds)))
    if readings is None:
        return own, None
    folded = readings[chosen]
    for i, (start, end) in enumerate(pairwise(bounds)):
        weights = values.weights[start:end]
        if end - start > 1 and weights.any():
            folded["weight"][i], shares = weights.sum(), weights / weights.sum()
            folded["orientation"][i] = round(shares @ values.orientations[start:end] * SCALE)
            strength = round(shares @ values.strengths[start:end] * SCALE)
            folded["extra_strength"][i] = strength - abs(folded["orientation"][i])
            folded["emotions"][i] = np.rint(shares @ readings["emotions"][start:end])
    return own, folded


@cache
def _tokenizer() -> Tokenizer:
    return spacy.blank("en").tokenizer  # type: ignore[return-value]
