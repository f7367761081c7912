"""Fit the vectors whose dot product says how well a sense suits a context.

Both sides are linear maps of pretrained vectors, so what SemCor teaches about one word carries
over to senses and contexts that it never shows. Each also has a small vector of its own.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from spacy_psss.annotate.senses import SLOTS
from spacy_psss.progress import progress
from spacy_psss.wordnet.inventory import Inventory

from .optimizer import Adam
from .sense_examples import SLOT_OF_ROW, Examples
from .word_classes import one_hot

DIMENSIONS = 48
OWN_VECTOR_WORDS = 1500
STEPS = 600
DROPOUT = 0.3
RATES = {"word_map": 0.012, "sense_map": 0.012, "own_words": 0.004, "own_senses": 0.01}
PENALTIES = {"word_map": 150.0, "sense_map": 150.0, "own_words": 100.0, "own_senses": 25.0}
CAUTION = 0.8
"""On SemCor documents that fitting has not seen, the scores are best at this share."""
CORPUS_SIZE = 200_000


@dataclass
class Source:
    examples: Examples
    batch_size: int
    prior_weight: float


def fit_sense_model(
    sources: list[Source],
    inventory: Inventory,
    word_features: np.ndarray,
    sense_features: np.ndarray,
    seed: int = 0,
) -> dict[str, np.ndarray]:
    """The first columns of both feature tables are in one space, where fitting starts."""
    random = np.random.default_rng(seed)
    weights = {
        "word_map": np.tile(np.eye(word_features.shape[1], DIMENSIONS), (len(SLOTS), 1, 1)) * 0.5,
        "sense_map": np.eye(sense_features.shape[1], DIMENSIONS),
        "own_words": np.zeros((len(SLOTS), OWN_VECTOR_WORDS, DIMENSIONS)),
        "own_senses": np.zeros((len(sense_features), DIMENSIONS)),
    }
    weights = {name: value.astype(np.float32) for name, value in weights.items()}
    origin = {name: value.copy() for name, value in weights.items()}
    optimizer = Adam(weights, RATES)
    share = sum(source.batch_size for source in sources) / CORPUS_SIZE
    for step in progress(range(STEPS), "Fitting senses", "steps"):
        batch = [_sample(source, inventory, random) for source in sources]
        columns = [np.concatenate(column, axis=-1) for column in zip(*batch, strict=True)]
        gradients = _gradients(weights, word_features, sense_features, random, *columns)
        for name, gradient in gradients.items():
            gradient += share * PENALTIES[name] * (weights[name] - origin[name])
        optimizer.step(gradients, pace=1 - step / STEPS)
    words = word_features @ weights["word_map"]
    words[:, :OWN_VECTOR_WORDS] += weights["own_words"]
    senses = sense_features @ weights["sense_map"] + weights["own_senses"]
    has_rival = np.zeros(len(senses), dtype=bool)
    form_sizes = inventory.sizes.reshape(len(inventory.hashes), -1).sum(axis=1, dtype=int)
    has_rival[inventory.candidates[(form_sizes > 1).repeat(form_sizes)]] = True
    word_step, context_vectors = _quantize(words)
    sense_step, sense_vectors = _quantize(senses * has_rival[:, None])
    scale = np.array(CAUTION * word_step * sense_step)
    return {"context_vectors": context_vectors, "sense_vectors": sense_vectors, "scale": scale}


def _sample(
    source: Source, inventory: Inventory, random: np.random.Generator
) -> tuple[np.ndarray, ...]:
    examples = source.examples
    chosen = random.integers(len(examples.gold), size=source.batch_size)
    owners, places = inventory.expand(examples.groups[chosen])
    return (
        examples.context[:, chosen],
        np.bincount(owners),
        inventory.candidates[places],
        source.prior_weight * inventory.candidate_priors[places],
        places == examples.gold[chosen][owners],
    )


def _gradients(
    weights: dict[str, np.ndarray],
    word_features: np.ndarray,
    sense_features: np.ndarray,
    random: np.random.Generator,
    context: np.ndarray,
    sizes: np.ndarray,
    candidates: np.ndarray,
    priors: np.ndarray,
    is_gold: np.ndarray,
) -> dict[str, np.ndarray]:
    slots = [one_hot(context[k == SLOT_OF_ROW], len(word_features)) for k in range(len(SLOTS))]
    for slot in slots:
        slot.data *= (random.random(slot.nnz) > DROPOUT) / (1 - DROPOUT)
    inputs = np.stack([slot @ word_features for slot in slots])
    frequent = sparse.hstack([slot[:, :OWN_VECTOR_WORDS] for slot in slots], format="csr")
    vectors = (inputs @ weights["word_map"]).sum(axis=0)
    vectors += frequent @ weights["own_words"].reshape(-1, DIMENSIONS)
    senses, columns = np.unique(candidates, return_inverse=True)
    features = sense_features[senses]
    sense_vectors = features @ weights["sense_map"] + weights["own_senses"][senses]
    bounds = np.concatenate([[0], sizes.cumsum()])
    scores = priors + np.einsum("ij,ij->i", vectors.repeat(sizes, axis=0), sense_vectors[columns])
    odds = np.exp(scores - np.maximum.reduceat(scores, bounds[:-1]).repeat(sizes))
    shares = odds / np.add.reduceat(odds, bounds[:-1]).repeat(sizes)
    errors = sparse.csr_array(((shares - is_gold).astype(np.float32), columns, bounds))
    to_context, to_senses = errors @ sense_vectors, errors.T @ vectors
    own_senses = np.zeros_like(weights["own_senses"])
    own_senses[senses] = to_senses
    return {
        "word_map": inputs.transpose(0, 2, 1) @ to_context,
        "sense_map": features.T @ to_senses,
        "own_words": (frequent.T @ to_context).reshape(weights["own_words"].shape),
        "own_senses": own_senses,
    }


def _quantize(values: np.ndarray) -> tuple[float, np.ndarray]:
    """Coarse steps cost no accuracy, and compress well."""
    step = max(float(values[values != 0].std()) / 4, float(np.abs(values).max()) / 127)
    return step, np.round(values / step).astype(np.int8)
