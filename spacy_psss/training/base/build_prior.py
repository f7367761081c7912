"""The base step that writes the prior: a lexicon that has seen no rating."""

import re

import numpy as np

from ...emotions import EMOTIONS, SIGNS
from ...inventory import NO_FORM, load_inventory
from ...lexicon import Lexicon
from ..assemble import assemble_lexicon
from .labelled import Seed, read_degrees, read_seeds
from .spreading import (
    ANTONYM_WEIGHT,
    RELATIONS,
    lemma_matrix,
    regress,
    relation_graph,
    seed_matrix,
    smooth,
)
from .word_vectors import WordVectors
from .wordnet import WordNet

SURPRISE = EMOTIONS.index("surprise")
PLAIN_SURPRISE = 0.55
"""The strength of a word that is mostly surprise, which has little orientation to go by."""
EXTREME_WORDING = re.compile(
    r"\b(extreme|very|exceptional|extraordinar|intense|great|utter|highest|exceeding|surpass|"
    r"overwhelm|complete|immense|enormous|excess|beyond|absolute|unusual|shocking|incapable)"
)
MILD_WORDING = re.compile(r"\b(slight|somewhat|moderate|mild|fairly|rather|barely|average|tending)")


def build_prior(wordnet: WordNet, vectors: WordVectors, features: np.ndarray) -> Lexicon:
    seeds = read_seeds("words.tsv")
    seeds = [seeds[i] for i in seed_matrix([s.word for s in seeds]).sum(axis=1).nonzero()[0]]
    orientations, emotions = _spread(seeds, wordnet, features)
    intensities = _intensities(seeds, orientations, wordnet, vectors, features)
    extras = [seed for seed in read_seeds("extra_words.tsv") if not _has_senses(seed.word)]
    extra_orientations = np.array([seed.orientation for seed in extras])
    return assemble_lexicon(
        emotion_names=EMOTIONS,
        words=[seed.word for seed in extras],
        emotions=np.vstack([emotions, [_vector(seed) for seed in extras]]),
        orientations=np.concatenate([orientations, extra_orientations]),
        intensities=np.concatenate([intensities, np.abs(extra_orientations)]),
    )


def _has_senses(word: str) -> bool:
    form = load_inventory().form(word)
    return form != NO_FORM and load_inventory().has_senses(form)


def _vector(seed: Seed) -> np.ndarray:
    return seed.mix * max(abs(seed.orientation), PLAIN_SURPRISE * (seed.mix[SURPRISE] >= 0.6))


def _spread(
    seeds: list[Seed], wordnet: WordNet, features: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    matrix = seed_matrix([seed.word for seed in seeds])
    targets = np.array([[seed.orientation, *_vector(seed)] for seed in seeds])
    guesses = regress(features, matrix, targets)
    signed, plain = (relation_graph(wordnet, RELATIONS, w) for w in (-ANTONYM_WEIGHT, 0))
    orientations = smooth(guesses[:, :1], signed, matrix, targets[:, :1])[:, 0].clip(-0.97, 0.97)
    amounts = smooth(guesses[:, 1:], 0.5 * plain, matrix, targets[:, 1:]).clip(0, 1)
    # The orientation says how much feeling there is, and on which side; the rest says which.
    surprise = np.where(amounts[:, SURPRISE] > 0.05, amounts[:, SURPRISE], 0)
    mix = (amounts + 1e-3) ** 1.5 * (SIGNS * orientations[:, None] >= 0)
    mix[:, SURPRISE] = 0
    strength = np.abs(orientations) * (1 - surprise / np.maximum(amounts.sum(axis=1), 1e-3))
    emotions = mix * (strength / mix.sum(axis=1))[:, None]
    emotions[:, SURPRISE] = surprise
    return orientations, emotions / np.maximum(emotions.sum(axis=1, keepdims=True), 1)


def _intensities(
    seeds: list[Seed],
    orientations: np.ndarray,
    wordnet: WordNet,
    vectors: WordVectors,
    features: np.ndarray,
) -> np.ndarray:
    """A linear fit on rarity, wording and orientation; then the kernel and the graph on the rest."""
    labels = {seed.word: abs(seed.orientation) for seed in seeds if abs(seed.orientation) > 0.2}
    for word, degree in read_degrees().items():
        labels[word] = (degree + labels.get(word, degree)) / 2
    matrix = seed_matrix(list(labels))
    (listed,) = matrix.sum(axis=1).nonzero()
    matrix, targets = matrix[listed], np.array(list(labels.values()))[listed, None]
    common = list(vectors.ranks)[:100_000]
    uses = lemma_matrix(wordnet, common) @ (1 / (np.arange(len(common)) + 200))
    signs = np.array([
        [1, s.is_satellite, *(bool(w.search(s.definition)) for w in (EXTREME_WORDING, MILD_WORDING))]
        for s in wordnet.synsets
    ])  # fmt: skip
    signs = np.column_stack([signs, np.log(uses + 1e-5), np.abs(orientations)])
    guesses = signs @ np.linalg.lstsq(matrix @ signs, targets, rcond=None)[0]
    guesses += regress(features, matrix, targets - matrix @ guesses)
    kin = {name: RELATIONS[name] for name in ("derivation", "pertainym")}
    return smooth(guesses, 0.3 * relation_graph(wordnet, kin, 0), matrix, targets)[:, 0]
