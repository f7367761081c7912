"""Spread the values of a few thousand seed words to every sense.

Kernel regression on embeddings gives each sense a first guess. WordNet's relations then pull
related senses together, and antonyms apart, while the seeds stay near their labels.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import cg

from spacy_psss.lexicon.entries import POS_NAMES, SENSE_NAME
from spacy_psss.wordnet.glossary import load_glossary
from spacy_psss.wordnet.inventory import NO_FORM, SENSE_COUNT, load_inventory

from .word_vectors import WordVectors, principal_components, unit_rows
from .wordnet import WordNet

RELATIONS = {
    "similar": 0.5, "also": 0.4, "derivation": 0.8, "pertainym": 1.5, "hypernym": 0.3,
    "verb_group": 0.3, "cause": 0.5, "attribute": 0.1,
}  # fmt: skip
ANTONYM_WEIGHT = 0.5
SMALLEST_SHARE = 0.04
KERNEL_SHARPNESS = 1.5
KERNEL_NOISE = 0.15
SEED_WEIGHT = 25.0
VALENCE_TRUST = 0.7
"""How far a word moves from the value that spreading gave it, towards its labelled valence."""
RIDGE = 1.0
BLOCK = 8192


def seed_matrix(words: Sequence[str]) -> sparse.csr_array:
    """(seed, sense id): the share of each of the seed's main senses."""
    inventory, ids = load_inventory(), load_glossary().ids
    matrix = sparse.lil_array((len(words), SENSE_COUNT), dtype=np.float32)
    for row, seed in enumerate(words):
        word, _, pos = seed.partition("/")
        if SENSE_NAME.fullmatch(seed):
            matrix[row, ids[seed]] = 1
        elif (form := inventory.form(word.replace("-", " ").replace("_", " "))) != NO_FORM:
            senses, shares = inventory.senses(form, POS_NAMES.get(pos.upper()))
            main = shares >= SMALLEST_SHARE
            matrix[row, senses[main]] = shares[main] / (shares[main].sum() or 1)
    return matrix.tocsr()


def lemma_matrix(wordnet: WordNet, words: Sequence[str]) -> sparse.csr_array:
    """By sense and word: the share of the word's uses that have the sense."""
    inventory = load_inventory()
    forms = inventory.forms(word.replace("-", " ") for word in words)
    (listed,) = (forms != NO_FORM).nonzero()
    owners, senses, shares, _ = inventory.senses_of_many(forms[listed])
    shape = len(wordnet.synsets), len(words)
    return sparse.csr_array((shares.astype(np.float32), (senses, listed[owners])), shape=shape)


def relation_graph(
    wordnet: WordNet, weights: Mapping[str, float], antonym_weight: float
) -> sparse.csr_array:
    """Symmetric. A sense with many links of one kind gives each less weight."""
    graph = sparse.csr_array((SENSE_COUNT, SENSE_COUNT), dtype=np.float32)
    for name, weight in {**weights, "antonym": antonym_weight}.items():
        pairs = wordnet.relations[name]
        links = sparse.csr_array((np.ones(len(pairs)), tuple(pairs.T)), shape=graph.shape)
        links = (links + links.T).sign()
        damping = sparse.diags_array(np.maximum(links.sum(axis=1), 1) ** -0.25)
        graph += (weight * damping @ links @ damping).astype(np.float32)
    return graph


def sense_features(wordnet: WordNet, vectors: WordVectors, embeddings: np.ndarray) -> np.ndarray:
    """Unit vectors (sense id, feature), from its gloss, its words, and those of its kin."""
    lemmas = sorted({lemma.lower() for synset in wordnet.synsets for lemma in synset.lemmas})
    lemmas = [lemma for lemma in lemmas if lemma in vectors.ranks]
    own_words = lemma_matrix(wordnet, lemmas) @ vectors.of_words(lemmas)
    # A word's vector says little of a sense that the word seldom has.
    own_words /= np.maximum(np.linalg.norm(own_words, axis=1, keepdims=True), 0.4)
    glosses = vectors.of_texts(synset.definition for synset in wordnet.synsets)
    embeddings = unit_rows(embeddings - embeddings.mean(axis=0))
    features = np.hstack([embeddings, 0.9 * own_words, 0.6 * glosses])
    graph = relation_graph(wordnet, RELATIONS, 0)
    kin = graph @ features / np.maximum(graph.sum(axis=1), 0.5)[:, None]
    features = unit_rows(features + 0.8 * kin).astype(np.float32)
    return unit_rows(features @ principal_components(features, 640))


def regress(features: np.ndarray, seeds: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Kernel ridge regression in which each target is a weighted mean over senses.

    (sense id, feature), (seed, sense id) and (seed, value) -> (sense id, value)
    """
    support = np.unique(seeds.indices)
    weights = seeds[:, support]

    def kernel(rows: np.ndarray) -> np.ndarray:
        return np.exp(KERNEL_SHARPNESS * (rows @ features[support].T - 1))

    gram = weights @ (weights @ kernel(features[support])).T
    gram += KERNEL_NOISE * np.eye(len(targets), dtype=np.float32)
    coefficients = (weights.T @ linalg.solve(gram, targets, assume_a="pos")).astype(np.float32)
    blocks = np.split(features, range(BLOCK, len(features), BLOCK))
    return np.concatenate([kernel(block) @ coefficients for block in blocks])


def smooth(
    guesses: np.ndarray, graph: sparse.csr_array, seeds: sparse.csr_array, targets: np.ndarray
) -> np.ndarray:
    """The least-squares compromise between guesses, links and seeds, column by column.

    (sense id, value), (sense id, sense id), (seed, sense id) and (seed, value) -> as `guesses`
    """
    system = sparse.diags_array(1 + abs(graph).sum(axis=1)) - graph + SEED_WEIGHT * seeds.T @ seeds
    wanted = guesses + SEED_WEIGHT * seeds.T @ targets
    scaling = sparse.diags_array(1 / system.diagonal())
    return np.stack([cg(system, column, M=scaling, rtol=1e-5)[0] for column in wanted.T], axis=1)


def follow_valences(
    orientations: np.ndarray,
    valences: Mapping[str, float],
    fixed: sparse.csr_array,
    graph: sparse.csr_array,
    features: np.ndarray,
) -> np.ndarray:
    """Move the orientations (sense id,) towards many words' valences.

    The words of `fixed` (word, sense id) keep theirs.
    So many labels would make the kernel slow, so their first guess is linear.
    """
    words = seed_matrix(list(valences))
    gaps = VALENCE_TRUST * (np.array(list(valences.values())) - words @ orientations)
    matrix = sparse.vstack([fixed, words], format="csr")
    gaps = np.pad(gaps, (fixed.shape[0], 0))[:, None]
    known = matrix @ features
    slopes = linalg.solve(known.T @ known + RIDGE * np.eye(known.shape[1]), known.T @ gaps)
    return orientations + smooth(features @ slopes.astype(np.float32), graph, matrix, gaps)[:, 0]
