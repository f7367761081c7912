"""Learn, from tagged text, the word classes that a pipeline with no tagger falls back on."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse, special
from spacy.parts_of_speech import IDS as TAG_IDS
from spacy.tokens import Doc

from spacy_psss.annotate.senses import ENDINGS, NEIGHBOURS, TAG_EVIDENCE, ContextReader
from spacy_psss.annotate.tokens import FormMatcher
from spacy_psss.english.spelling import normalize
from spacy_psss.wordnet.inventory import FUNCTION_WORD, IMPOSSIBLE, NAME, WORD_CLASSES, Inventory

from .optimizer import Adam

CLASS_OF_TAG = np.full(max(TAG_IDS.values()) + 1, FUNCTION_WORD)
for _tag, _evidence in TAG_EVIDENCE.items():
    CLASS_OF_TAG[TAG_IDS[_tag]] = max(_evidence, key=_evidence.__getitem__)
STEPS = 120
PENALTY = 2.0
STRONGEST = 2.5
"""Bounds one neighbour's say, so that a tag can outweigh them."""


def count_classes(docs: Sequence[Doc]) -> dict[str, np.ndarray]:
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(WORD_CLASSES))
    for doc in docs:
        for token in doc:
            counts[normalize(token.text)][CLASS_OF_TAG[token.pos]] += 1
    return dict(counts)


def learn_class_evidence(
    docs: Sequence[Doc], inventory: Inventory, reader: ContextReader, features: np.ndarray
) -> np.ndarray:
    """Logistic regression on the neighbours: a table of (neighbour, ending, word, class)."""
    tokens = FormMatcher(inventory)(docs)
    priors = inventory.class_priors[inventory.class_patterns[tokens.forms], :NAME]
    gold = CLASS_OF_TAG[tokens.tags]
    possible = priors > IMPOSSIBLE
    is_listed = possible[np.arange(len(gold)), np.minimum(gold, FUNCTION_WORD)] & (gold != NAME)
    (positions,) = (is_listed & (possible.sum(axis=1) > 1)).nonzero()
    priors, truth = priors[positions], np.eye(NAME, dtype=np.float32)[gold[positions]]
    shape = len(NEIGHBOURS), ENDINGS, len(features), NAME
    design = one_hot(reader.class_context(tokens.forms, positions), math.prod(shape[:-1]))
    weights = {
        "shared": np.zeros((*shape[:2], features.shape[1], NAME), dtype=np.float32),
        "own": np.zeros(shape, dtype=np.float32),
    }
    optimizer = Adam(weights, {"shared": 0.05, "own": 0.05})
    for step in range(STEPS):
        table = np.clip(features @ weights["shared"] + weights["own"], -STRONGEST, STRONGEST)
        errors = special.softmax(priors + design @ table.reshape(-1, NAME), axis=1) - truth
        gradient = (design.T @ errors).reshape(shape)
        gradients = {"shared": features.T @ gradient, "own": gradient}
        gradients = {name: g + PENALTY * weights[name] for name, g in gradients.items()}
        optimizer.step(gradients, pace=1 - step / STEPS)
    # A name stands where a noun does.
    return (np.round(np.concatenate([table, table[..., :1]], axis=-1) * 8) / 8).astype(np.float16)


def one_hot(rows: np.ndarray, width: int) -> sparse.csr_array:
    """One sparse row for each column of `rows`, which lists the places that are 1."""
    starts = np.arange(0, rows.size + 1, len(rows))
    ones = np.ones(rows.size, dtype=np.float32)
    return sparse.csr_array((ones, rows.T.ravel(), starts), shape=(rows.shape[1], width))
