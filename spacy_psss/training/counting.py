"""Read the senses of reviews, with the code that a pipeline reads them with, and count them."""

import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..annotate.annotator import Annotator, Batch
from ..annotate.passage import FULL_EMPHASIS
from ..annotate.tokens import LOWER_CASE, with_large_cache
from ..batching import batches
from ..lexicon.lexicon import load
from ..reading.scales import Scale, check_same_scale
from ..storage import DATA
from ..wordnet.inventory import NAME, SENSE_COUNT
from .corpus import Corpus, Shard
from .counts import FINGERPRINT_RANGE, CountTable, merge, merge_stream, sum_cells

PRIOR = DATA / "prior"
MOST_STRINGS = 250_000
"""A tokenizer keeps every string that it has seen, so it is replaced past this many."""
LONGEST_JARGON = 40


def count_corpus(corpus: Corpus) -> CountTable:
    tables = dict(corpus.counts)
    if corpus.reviews is not None:
        tables["the reviews"] = merge_stream(corpus.map_shards(count_shard, "Counting"))
    scales = [Scale(name) for name in tables]
    for scale, table in zip(scales, tables.values(), strict=True):
        scale.counts.update(dict(zip(table.ratings.tolist(), table.reviews.tolist(), strict=True)))
    check_same_scale(scales)
    return merge(list(tables.values()))


def count_shard(shard: Shard) -> CountTable:
    """The one counting function: local processes and Dask workers both run it."""
    tables, done = [], 0
    for batch in annotate(text for text, _ in shard):
        reviews = shard[done : done + len(batch.tokens.bounds)]
        tables.append(_count_batch(batch, reviews))
        done += len(reviews)
    return merge(tables)


def review_hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def annotate(texts: Iterable[str]) -> Iterator[Batch]:
    """Yield batches of the texts, in order, as the prior reads them with no tagger."""
    yield from map(_annotator(), batches(tokenize(texts)))


def tokenize(texts: Iterable[str]) -> Iterator[Doc]:
    if len(_blank_english().vocab) > MOST_STRINGS:
        _blank_english.cache_clear()
    return map(_blank_english().tokenizer, texts)


def _count_batch(batch: Batch, reviews: Shard) -> CountTable:
    tokens, records = batch.tokens, batch.records
    ratings, columns = np.unique([rating for _, rating in reviews], return_inverse=True)
    rows = np.where(records["is_scored"], records["sense"], -1).astype(np.int64)
    unlisted = {i: word for i, word in tokens.unknown.items() if _may_be_jargon(word)}
    words = sorted(set(unlisted.values()))
    word_rows = {word: row for row, word in enumerate(words, SENSE_COUNT)}
    rows[list(unlisted)] = [word_rows[word] for word in unlisted.values()]
    (positions,) = (rows >= 0).nonzero()
    rows, records = rows[positions], records[positions]
    starts, ends = np.array(tokens.bounds).T
    owners = ends.searchsorted(positions, "right")
    is_name = (rows >= SENSE_COUNT) & (tokens.cases[positions] != LOWER_CASE)
    is_plain = (records["negator"] == 0) & (records["emphasis"] >= FULL_EMPHASIS)
    (plain,) = (is_plain & (records["word_class"] != NAME)).nonzero()
    is_first = np.zeros(len(rows), dtype=bool)
    is_first[plain[np.unique(rows[plain] * len(reviews) + owners[plain], return_index=True)[1]]] = 1
    layers = np.stack([np.ones_like(is_first), is_first, is_name], axis=1)
    return CountTable(
        words,
        ratings,
        np.bincount(columns),
        int((ends - starts).sum()),
        sum(review_hash(f"{float(rating)} {text}") for text, rating in reviews) % FINGERPRINT_RANGE,
        *sum_cells(rows * len(ratings) + columns[owners], layers),
    )


def _may_be_jargon(word: str) -> bool:
    """Words and emoji; not codes, addresses or stray punctuation."""
    if len(word) == 1:
        return unicodedata.category(word) == "So"
    return word.isalpha() and len(word) <= LONGEST_JARGON or word in _annotator().lexicon.word_rows


@cache
def _blank_english() -> Language:
    return with_large_cache(spacy.blank("en"))


@cache
def _annotator() -> Annotator:
    return Annotator(load(PRIOR))
