"""Learn from reviews of several domains, and move a sense only as far as they agree.

One domain's topics and habits colour its words: "plot" in films, "carpet" in hotels.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..errors import CorpusError
from ..lexicon.emotions import SCALE
from ..lexicon.lexicon import Lexicon, load
from ..registry import models
from ..wordnet.inventory import FIRST_ADJECTIVE, FIRST_ADVERB, SENSE_COUNT
from .anchored import AnchoredBHEM, starting_values
from .assemble import assemble_lexicon
from .config import Model, Trained
from .corpus import Corpus
from .counting import PRIOR
from .counts import CountTable, merge, sum_cells
from .direction import facing_up

STARS = 5
FEWEST_WITNESSES = 2
LEAST_FELT = 0.2
"""Below this orientation a word is plain."""


@models.register("psss.agreed_bhem.v1")
def make_agreed_bhem(each: dict[str, Any], witness_uses: int, plain_drift: float) -> Model:
    return partial(learn_domains, AnchoredBHEM(**each), witness_uses, plain_drift)


def learn_domains(
    model: AnchoredBHEM, witness_uses: int, plain_drift: float, corpus: Corpus, base: Lexicon
) -> Trained:
    """Each count table is a domain, on a rating scale of its own.

    witness_uses: How often a domain must use a sense to have a say on it.
    plain_drift: How far a plain word may move, unless it is an adjective or new to the lexicon.
        Every domain complains of "refunds".
    """
    if corpus.reviews is not None or len(corpus.counts) < FEWEST_WITNESSES:
        raise CorpusError(
            "This model needs a count table for each of two domains or more, and no reviews. "
            "Make each with: psss train REVIEWS --output DIR --save-counts FILE.npz"
        )
    tables = sorted(corpus.counts.values(), key=lambda table: table.fingerprint)
    tables = [facing_up(replace(table, sample={}), corpus.lowest_is_best) for table in tables]
    fingerprints = [table.fingerprint for table in tables]
    if base.meta.get("learned_from") == fingerprints:
        base = load(PRIOR)  # the base is the prior plus these very reviews
    pooled = model.fit(merge([_in_stars(table) for table in tables]), base)
    fits = [model.fit(table, base) for table in tables]
    shared = (w for w in pooled.words if sum(w in f.word_rows for f in fits) >= FEWEST_WITNESSES)
    words = list(dict.fromkeys([*base.words, *shared]))
    emotions, orientations, intensities = starting_values(base, words)
    start = np.column_stack([orientations, intensities, emotions])
    shifts = np.stack([_values(fit, words) - start for fit in fits])
    is_witness = np.stack([_uses(fit, words).sum(axis=1) >= witness_uses for fit in fits])
    shift = agreed_shift(shifts, is_witness)
    is_plain = np.abs(orientations) < LEAST_FELT
    is_plain[FIRST_ADJECTIVE:FIRST_ADVERB] = is_plain[SENSE_COUNT + len(base.words) :] = False
    room = np.where(is_plain, plain_drift, 1)
    values = start + shift * np.minimum(room / (np.abs(shift[:, 0]) + 1e-9), 1)[:, None]
    lexicon = assemble_lexicon(
        emotion_names=base.emotion_names,
        words=words,
        emotions=values[:, 2:],
        orientations=values[:, 0],
        intensities=values[:, 1],
        ratings=pooled.ratings,
        counts=_uses(pooled, words),
        meta={
            "corpus": pooled.meta["corpus"],
            "learned_from": [*base.meta.get("learned_from", []), *fingerprints],
        },
        profiles=pooled.arrays["profiles"],
    )
    moved = np.count_nonzero(np.abs(values[:, 0] - orientations) >= 0.05)
    return Trained(lexicon, [f"The domains agree to move {moved:,} senses and words."])


def agreed_shift(shifts: np.ndarray, is_witness: np.ndarray) -> np.ndarray:
    """The most cautious witness's shift, where all witnesses move the orientation the same way.

    shifts: (domain, row, value), with the orientation first. is_witness: (domain, row).
    Returns (row, value).
    """
    moves, witnesses = shifts[:, :, 0], is_witness.sum(axis=0)
    agree = np.abs((np.sign(moves) * is_witness).sum(axis=0)) == witnesses
    cautious = np.where(is_witness, np.abs(moves), np.inf).argmin(axis=0)
    is_moved = agree & (witnesses >= FEWEST_WITNESSES)
    return shifts[cautious, np.arange(len(cautious))] * is_moved[:, None]


def _in_stars(table: CountTable) -> CountTable:
    """The same counts on a scale of 1 to 5."""
    stars = np.rint(np.interp(table.ratings, table.ratings[[0, -1]], (1, STARS)))
    ratings, columns = np.unique(stars, return_inverse=True)
    rows, places = np.divmod(table.cells, len(stars))
    cells, values = sum_cells(rows * len(ratings) + columns[places], table.values)
    reviews = np.bincount(columns, table.reviews).astype(np.int64)
    return replace(table, ratings=ratings, reviews=reviews, cells=cells, values=values)


def _rows(lexicon: Lexicon, words: list[str]) -> np.ndarray:
    """The lexicon's row for each sense and each of the words, or -1."""
    return np.array([*range(SENSE_COUNT), *(lexicon.word_rows.get(word, -1) for word in words)])


def _values(lexicon: Lexicon, words: list[str]) -> np.ndarray:
    columns = [lexicon.arrays[name] for name in ("orientations", "intensities", "emotions")]
    return np.column_stack(columns)[_rows(lexicon, words)] / SCALE


def _uses(lexicon: Lexicon, words: list[str]) -> np.ndarray:
    """(row, rating); zeros for a word that the lexicon lacks."""
    uses = np.zeros((len(lexicon.arrays["known"]) + 1, len(lexicon.ratings)), dtype=np.int64)
    uses[lexicon.arrays["counted_rows"]] = lexicon.arrays["counts"]
    return uses[_rows(lexicon, words)]
