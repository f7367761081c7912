"""Fit the vectors whose dot product says how well a sense suits a context.

Both sides are linear maps of pretrained vectors, so what is learned about one word carries over to
senses and contexts that no example shows. Each also has a small vector of its own.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from spacy_psss.annotate.senses import SLOTS
from spacy_psss.wordnet.inventory import FIRST_ADJECTIVE, Inventory

from ..quantising import quantize
from .optimizing import Group, minimize
from .sense_examples import SLOT_OF_ROW, Examples

DIMENSIONS = 48
OWN_VECTOR_WORDS = 4000
STEPS = 4500
MODIFIER_REPEATS = 3
"""Adjectives and adverbs are few in text, and carry most of its feeling."""
DROPOUT = 0.1
CAUTION = 0.8
"""On SemCor documents that fitting has not seen, the scores are best at this share."""
MODIFIER_CAUTION = 0.8
"""And those of adjectives and adverbs, which fitting repeats, at this share of that."""
STEPS_PER_DEVIATION = 4
"""Coarse steps cost no accuracy, and compress well."""


class Source(NamedTuple):
    """Examples, how many of them each step takes, and how far their priors count."""

    examples: Examples
    batch_size: int
    prior_weight: float = 1


class SenseModel(nn.Module):
    """The maps start by keeping the first features, which words and senses share."""

    def __init__(self, word_features: np.ndarray, sense_features: np.ndarray) -> None:
        super().__init__()
        self.word_features = torch.from_numpy(word_features)
        self.sense_features = torch.from_numpy(sense_features)
        self.own_count = min(OWN_VECTOR_WORDS, len(word_features))
        self.word_map = nn.Parameter(torch.zeros(len(SLOTS), word_features.shape[1], DIMENSIONS))
        self.sense_map = nn.Parameter(torch.zeros(sense_features.shape[1], DIMENSIONS))
        self.own_words = nn.Parameter(torch.zeros(len(SLOTS), self.own_count, DIMENSIONS))
        self.own_senses = nn.Parameter(torch.zeros(len(sense_features), DIMENSIONS))

    def word_vectors(self) -> torch.Tensor:
        """(slot, context word, dimension)"""
        vectors = self.word_features @ self._word_maps()
        vectors[:, : self.own_count] += self.own_words
        return vectors

    def sense_vectors(self, senses: torch.Tensor) -> torch.Tensor:
        """Sense ids (n,) -> (n, dimension)."""
        mapping = self.sense_map + torch.eye(*self.sense_map.shape)
        return self.sense_features[senses] @ mapping + self.own_senses.index_select(0, senses)

    def contexts(self, words: torch.Tensor) -> torch.Tensor:
        """Context words (slot row, example) -> (example, dimension), with some words dropped."""
        kept = nn.functional.dropout(torch.ones(words.shape), DROPOUT)
        slots = torch.from_numpy(SLOT_OF_ROW)
        own_rows = slots[:, None] * self.own_count + words.clamp(max=self.own_count - 1)
        vectors = _sum(self.own_words.flatten(0, 1), own_rows, kept * (words < self.own_count))
        for slot, mapping in enumerate(self._word_maps()):
            rows = slots == slot
            vectors = vectors + _sum(self.word_features, words[rows], kept[rows]) @ mapping
        return vectors

    def forward(self, *batch: torch.Tensor) -> torch.Tensor:
        """The summed cross-entropy of a batch, given as the fields of `Examples`."""
        words, sizes, senses, priors, targets = batch
        owners = torch.repeat_interleave(sizes)
        distinct, columns = senses.unique(return_inverse=True)
        candidates = self.sense_vectors(distinct).index_select(0, columns)
        scores = priors + (self.contexts(words).index_select(0, owners) * candidates).sum(dim=1)
        totals = torch.zeros(len(sizes)).index_add(0, owners, scores.exp())
        return totals.log().sum() - targets @ scores

    def _word_maps(self) -> torch.Tensor:
        return self.word_map + 0.5 * torch.eye(*self.word_map.shape[1:])


def fit_sense_model(
    sources: list[Source],
    inventory: Inventory,
    word_features: np.ndarray,
    sense_features: np.ndarray,
) -> dict[str, np.ndarray]:
    """The features are (context word, feature) and (sense id, feature)."""
    torch.manual_seed(0)
    random, model = np.random.default_rng(0), SenseModel(word_features, sense_features)
    streams = [_batches(source, random) for source in sources]

    def loss(step: int) -> torch.Tensor:
        parts = [next(stream) for stream in streams]
        columns = (np.concatenate(column, axis=-1) for column in zip(*parts, strict=True))
        return model(*map(torch.from_numpy, columns))

    groups = [
        Group([model.word_map, model.sense_map], rate=0.012, penalty=0.6),
        Group([model.own_words], rate=0.005, penalty=0.4),
        Group([model.own_senses], rate=0.012, penalty=0.08),
    ]
    minimize(loss, groups, STEPS, "Fitting senses")
    with torch.no_grad():
        words = model.word_vectors().numpy()
        senses = model.sense_vectors(torch.arange(len(sense_features))).numpy()
    senses[FIRST_ADJECTIVE:] *= MODIFIER_CAUTION
    has_rival = np.zeros(len(senses), dtype=bool)
    form_sizes = inventory.sizes.reshape(len(inventory.hashes), -1).sum(axis=1, dtype=int)
    has_rival[inventory.candidates[(form_sizes > 1).repeat(form_sizes)]] = True
    (context_vectors, word_step), (sense_vectors, sense_step) = (
        quantize(values, float(values[values != 0].std()) / STEPS_PER_DEVIATION)
        for values in (words, senses * has_rival[:, None])
    )
    scale = np.array(CAUTION * word_step * sense_step)
    return {"context_vectors": context_vectors, "sense_vectors": sense_vectors, "scale": scale}


def _batches(source: Source, random: np.random.Generator) -> Iterator[tuple[np.ndarray, ...]]:
    examples = source.examples
    starts = examples.sizes.cumsum() - examples.sizes
    repeats = np.where(examples.senses[starts] >= FIRST_ADJECTIVE, MODIFIER_REPEATS, 1)
    pool = np.arange(len(starts)).repeat(repeats)
    while True:
        chosen = random.choice(pool, source.batch_size)
        sizes = examples.sizes[chosen]
        places = (starts[chosen] + sizes - sizes.cumsum()).repeat(sizes) + np.arange(sizes.sum())
        senses, priors = examples.senses[places], source.prior_weight * examples.priors[places]
        yield examples.context[:, chosen], sizes, senses, priors, examples.targets[places]


def _sum(table: torch.Tensor, rows: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """The weighted sum of the table's rows, for each column of `rows`."""
    return nn.functional.embedding_bag(rows.T, table, per_sample_weights=weights.T, mode="sum")
