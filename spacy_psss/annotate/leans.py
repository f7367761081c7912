"""Leans: how far a corpus's own words and pairs of words ("runs small") move a span.

They colour topics too, so they never touch a word's own values.
"""

from typing import NamedTuple

import numpy as np

from ..english import grammar
from ..lexicon.lexicon import Lexicon
from ..wordnet.inventory import NAME, load_inventory
from .tokens import Tokens

PAIR_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Terms(NamedTuple):
    """The words and the pairs of a batch, as three arrays of (terms,)."""

    keys: np.ndarray
    """32-bit hashes of the lower-case text."""
    firsts: np.ndarray
    """Positions in the batch. A word's first and last are the same."""
    lasts: np.ndarray


def find_terms(tokens: Tokens, records: np.ndarray, left_out: np.ndarray) -> Terms:
    """Every word and pair of neighbours, but for names and the positions in `left_out`."""
    inventory = load_inventory()
    is_usable = (tokens.forms != inventory.form(grammar.EDGE)) & (records["word_class"] != NAME)
    is_usable[left_out] = False
    (positions,) = (tokens.forms != inventory.form(grammar.SPACE)).nonzero()
    is_usable = is_usable.take(positions)
    words, is_pair = positions[is_usable], is_usable[:-1] & is_usable[1:]
    firsts, lasts = positions[:-1][is_pair], positions[1:][is_pair]
    lowers = tokens.lowers
    keys = np.concatenate([lowers[words], lowers[firsts] * PAIR_FACTOR + lowers[lasts]])
    return Terms(keys.astype(np.uint32), np.append(words, firsts), np.append(words, lasts))


def token_leans(
    lexicon: Lexicon, tokens: Tokens, records: np.ndarray, overridden: np.ndarray
) -> np.ndarray:
    """By position, in thousandths: the word's lean, and half that of each pair that it is in.

    Words that an override set get none, so that the override stays in charge.
    """
    left_out = overridden
    while len(overridden := overridden[records["is_inside"][overridden + 1]] + 1):
        left_out = np.append(left_out, overridden)
    keys, firsts, lasts = find_terms(tokens, records, left_out)
    halves, size = lexicon.leans(keys) / 2, len(records)
    return np.rint(np.bincount(firsts, halves, size) + np.bincount(lasts, halves, size))
