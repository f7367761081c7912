"""Learn, from tagged text, the word classes that a pipeline with no tagger falls back on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from spacy.parts_of_speech import IDS as TAG_IDS
from spacy.tokens import Doc
from torch import nn

from spacy_psss.annotate.senses import ENDINGS, NEIGHBOURS, TAG_EVIDENCE, ContextReader
from spacy_psss.annotate.tokens import FormMatcher
from spacy_psss.english.spelling import normalize
from spacy_psss.wordnet.inventory import FUNCTION_WORD, IMPOSSIBLE, NAME, WORD_CLASSES, Inventory

from .optimizing import Group, minimize

CLASS_OF_TAG = np.full(max(TAG_IDS.values()) + 1, FUNCTION_WORD)
for _tag, _evidence in TAG_EVIDENCE.items():
    CLASS_OF_TAG[TAG_IDS[_tag]] = max(_evidence, key=_evidence.__getitem__)
STEPS, BATCHES = 200, 12
PENALTY = 2.0
STRONGEST = 2.5
"""Bounds one neighbour's say, so that a tag can outweigh them."""


def count_classes(docs: Sequence[Doc]) -> dict[str, np.ndarray]:
    """Word -> its count in each word class."""
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(WORD_CLASSES))
    for doc in docs:
        for token in doc:
            counts[normalize(token.text)][CLASS_OF_TAG[token.pos]] += 1
    return dict(counts)


def learn_class_evidence(
    docs: Sequence[Doc], inventory: Inventory, reader: ContextReader, features: np.ndarray
) -> np.ndarray:
    """Logistic regression on the neighbours: a table of (neighbour, ending, word, class).

    `features` is (word, feature).
    """
    tokens = FormMatcher(inventory)(docs)
    priors = inventory.class_priors[inventory.class_patterns[tokens.forms], :NAME]
    gold = CLASS_OF_TAG[tokens.tags]
    possible = priors > IMPOSSIBLE
    is_listed = possible[np.arange(len(gold)), np.minimum(gold, FUNCTION_WORD)] & (gold != NAME)
    (positions,) = (is_listed & (possible.sum(axis=1) > 1)).nonzero()
    rows = torch.from_numpy(reader.class_context(tokens.forms, positions).T.astype(np.int64))
    odds, truth = torch.from_numpy(priors[positions]), torch.from_numpy(gold[positions])
    inputs = torch.from_numpy(features)
    shared, own = (
        torch.zeros(len(NEIGHBOURS), ENDINGS, size, NAME, requires_grad=True)
        for size in features.shape[::-1]
    )

    def table() -> torch.Tensor:
        return (inputs @ shared + own).clamp(-STRONGEST, STRONGEST)

    def loss(step: int) -> torch.Tensor:
        batch = slice(step % BATCHES, None, BATCHES)
        evidence = nn.functional.embedding_bag(rows[batch], table().reshape(-1, NAME), mode="sum")
        return nn.functional.cross_entropy(odds[batch] + evidence, truth[batch], reduction="sum")

    minimize(loss, [Group([shared, own], 0.05, PENALTY / BATCHES)], STEPS, "Fitting word classes")
    # A name stands where a noun does.
    found = table().detach().numpy()
    return (np.round(np.concatenate([found, found[..., :1]], axis=-1) * 8) / 8).astype(np.float16)
