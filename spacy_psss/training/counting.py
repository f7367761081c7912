"""Read the senses of reviews, with the code that a pipeline reads them with, and count them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..annotate.annotator import Annotator, Batch
from ..annotate.context_model import ContextReader
from ..annotate.leans import find_terms
from ..annotate.passage import FULL_EMPHASIS
from ..annotate.pooling import DIGITS, span_orientations, token_values, weighted_means
from ..annotate.tokens import ATTRIBUTES, LOWER_CASE, with_large_cache
from ..batching import batches
from ..english.groups import GROUP_WORDS
from ..english.inflection import inflect
from ..english.tokenizer import blank_english
from ..lexicon.lexicon import load
from ..reading.scales import Scale, check_same_scale
from ..storage import DATA
from ..wordnet.inventory import NAME, NOUN, SENSE_COUNT
from .copies import review_key
from .corpus import Corpus, Shard
from .counts import CountTable, fingerprint_of, merge, merge_stream, sum_cells
from .sample import ALL_KEYS, Sample, Sampled, key_limit, merge_samples

PRIOR = DATA / "prior"
MOST_STRINGS = 250_000
"""A tokenizer keeps every string that it has seen, so it is replaced past this many."""
LONGEST_JARGON = 40
ALSO_FOR_GROUPS = "he him his himself she her hers herself children wives mr mrs ms mr. mrs. ms."


def count_corpus(corpus: Corpus, *, with_sample: bool = False) -> CountTable:
    """The sample is what words and pairs are learned from. A table given twice counts once."""
    tables = dict({item[1].fingerprint: item for item in corpus.counts.items()}.values())
    if corpus.reviews is not None:
        count = ShardCounter(ALL_KEYS if with_sample else -1)
        tables["the reviews"] = merge_stream(corpus.map_shards(count, "Counting"), count.narrow)
    scales = [Scale(name) for name in tables]
    for scale, table in zip(scales, tables.values(), strict=True):
        scale.counts.update(dict(zip(table.ratings.tolist(), table.reviews.tolist(), strict=True)))
    check_same_scale(scales)
    return merge(list(tables.values()))


@dataclass
class ShardCounter:
    """Counts shards, and spares the work of sampling reviews that the sample has no room for."""

    highest_key: int

    def __call__(self, shard: Shard) -> CountTable:
        return count_shard(shard, self.highest_key)

    def narrow(self, so_far: CountTable) -> None:
        self.highest_key = min(self.highest_key, key_limit(so_far.sample))


def count_shard(shard: Shard, highest_key: int = -1) -> CountTable:
    """The one counting function: local processes and Dask workers both run it.

    Reviews whose key is at most `highest_key` go into the table's sample too.
    """
    tables, groups = [], defaultdict(list)
    for review in shard:
        groups[review_key(review[0]) <= highest_key].append(review)
    for is_sampled, group in groups.items():
        done = 0
        for batch in annotate(text for text, _ in group):
            reviews = group[done : done + len(batch.tokens.bounds)]
            table = _count_batch(batch, reviews)
            tables.append(replace(table, sample=_sample(batch, reviews)) if is_sampled else table)
            done += len(reviews)
    return merge(tables)


def doc_readings(
    batch: Batch, readings: np.ndarray | None, leans: np.ndarray | None = None
) -> tuple[list[float], list[float]]:
    """By Doc: its orientation, and the weighted mean of its tokens' strengths."""
    values = token_values(batch.records, readings, ())
    bounds = [i for pair in batch.tokens.bounds for i in pair]
    return (
        span_orientations(values.orientations, values.weights, leans, bounds),
        weighted_means(values.strengths, values.weights, bounds),
    )


def annotate(texts: Iterable[str]) -> Iterator[Batch]:
    """Yield batches of the texts, in order, as the prior reads them with no tagger."""
    yield from map(_annotator(), batches(tokenize(texts)))


def tokenize(texts: Iterable[str]) -> Iterator[Doc]:
    """Docs whose tokens have only the attributes that an Annotator reads."""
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
        fingerprint_of(reviews),
        *sum_cells(rows * len(ratings) + columns[owners], layers),
    )


def _sample(batch: Batch, reviews: Shard) -> Sample:
    tokens = batch.tokens
    (groups,) = np.isin(tokens.lowers, _group_hashes()).nonzero()
    keys, firsts, _ = find_terms(tokens, batch.records, groups)
    starts, ends = np.array(tokens.bounds).T
    owners = ends.searchsorted(firsts, "right")
    terms = np.sort(owners << 32 | keys).astype("<u4")
    bags = np.split(terms, np.bincount(owners, minlength=len(reviews)).cumsum()[:-1])
    columns = [*doc_readings(batch, _context_reader()(batch)), *doc_readings(batch, None)]
    readings = np.round(columns, DIGITS).T.tolist()
    rows = zip(reviews, bags, (ends - starts).tolist(), readings, strict=True)
    return merge_samples(
        ((review_key(text), float(rating)), Sampled(bag.tobytes(), length, tuple(reading), 1))
        for (text, rating), bag, length, reading in rows
    )


@cache
def _group_hashes() -> np.ndarray:
    """Who is spoken of must not change a text's orientation, whatever a corpus says."""
    plurals = (plural for word in GROUP_WORDS for plural in inflect(word, NOUN))
    words = {*GROUP_WORDS, *plurals, *ALSO_FOR_GROUPS.split()}
    return np.fromiter(map(get_string_id, words), np.uint64)


def _may_be_jargon(word: str) -> bool:
    """Words and emoji; not codes, addresses or stray punctuation."""
    if len(word) == 1:
        return unicodedata.category(word) == "So"
    return word.isalpha() and len(word) <= LONGEST_JARGON or word in _annotator().lexicon.word_rows


@cache
def _blank_english() -> Language:
    nlp = with_large_cache(blank_english())
    # Working out every attribute of each new word takes much of the tokenizer's time.
    getters = nlp.vocab.lex_attr_getters  # type: ignore[attr-defined]
    nlp.vocab.lex_attr_getters = {k: getters[k] for k in ATTRIBUTES if k in getters}  # type: ignore[attr-defined]
    return nlp


@cache
def _annotator() -> Annotator:
    return Annotator(load(PRIOR))


@cache
def _context_reader() -> ContextReader:
    return ContextReader(load())
