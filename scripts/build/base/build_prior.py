"""The base step that writes the prior: a lexicon that has seen no rating."""

from collections.abc import Iterable

import numpy as np

from spacy_psss.english.groups import GROUP_WORDS
from spacy_psss.lexicon.emotions import EMOTIONS, SIGNS, to_thousandths
from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.lexicon.neutral import neutral_rows
from spacy_psss.training.assemble import assemble_lexicon
from spacy_psss.wordnet.inventory import NO_FORM, load_inventory

from .emotion_tuning import tune_emotions
from .idioms import read_idioms
from .intensity import estimate_intensities
from .kinds import Kinds, find_kinds
from .labelled import Seed, read_list, read_literal_uses, read_seeds, read_values
from .spreading import (
    ANTONYM_WEIGHT,
    RELATIONS,
    follow_valences,
    lemma_matrix,
    regress,
    relation_graph,
    seed_matrix,
    sense_features,
    smooth,
)
from .word_vectors import WordVectors, word_frequencies
from .wordnet import WordNet

SURPRISE, DESIRE = EMOTIONS.index("surprise"), EMOTIONS.index("desire")
PLAIN_SURPRISE = 0.55
"""The strength of a word that is mostly surprise, which has little orientation to go by."""
TECHNICAL_SHARE = 0.3
"""What is left to a term of a science or a game, of the feeling that its word has elsewhere."""
FULL_FEELING = 0.45
"""Milder words, such as "proper" and "late", lean one way more than they convey an emotion."""
COMMONEST_WORDS, EVERYDAY_WORDS = 5000, 20_000
MOST_DOUBT = 0.85
"""The share of its emotions that a sense loses if only plain words lead to it."""
UNFELT_SHARE = 0.2
"""What is left of the emotions of a thing, a physical action or a plain property."""
ABOVE_NOISE = 0.3
"""Weaker orientations are partly noise, and are drawn towards 0."""


def build_prior(
    wordnet: WordNet,
    vectors: WordVectors,
    gloss_embeddings: np.ndarray,
    comments: list[tuple[str, list[str]]],
    texts: Iterable[str],
) -> Lexicon:
    """`comments` have emotion labels. Of `texts`, only the wording is used."""
    features = sense_features(wordnet, vectors, gloss_embeddings)
    seeds = read_seeds("words.tsv")
    literal = sorted({usage.sense for usage in read_literal_uses()} - {s.word for s in seeds})
    seeds += [Seed(sense, 0, np.zeros(len(EMOTIONS))) for sense in literal]
    seeds = [seeds[i] for i in seed_matrix([s.word for s in seeds]).sum(axis=1).nonzero()[0]]
    orientations, emotions = _spread(seeds, wordnet, features, list(vectors.ranks))
    intensities = estimate_intensities(seeds, orientations, wordnet, vectors, features, texts)
    kinds = find_kinds(wordnet)
    plainness = np.where(kinds.technical, TECHNICAL_SHARE, 1)
    orientations, emotions = orientations * plainness, emotions * plainness[:, None]
    emotions *= _felt_shares(orientations, seeds, kinds, wordnet, vectors)[:, None]
    extras = [seed for seed in read_seeds("extra_words.tsv") if not _has_senses(seed.word)]
    groups = sorted(word for word in GROUP_WORDS if word.isalpha() and not _has_senses(word))
    extras += [Seed(word, 0, np.zeros(len(EMOTIONS))) for word in groups]
    extras += read_idioms(wordnet)
    extra_orientations = np.array([seed.orientation for seed in extras])
    prior = assemble_lexicon(
        emotion_names=EMOTIONS,
        words=[seed.word for seed in extras],
        emotions=np.vstack([emotions, [_vector(seed) for seed in extras]]),
        orientations=np.concatenate([orientations, extra_orientations]),
        intensities=np.concatenate([intensities, np.abs(extra_orientations)]),
    )
    tuned = tune_emotions(prior, comments)
    tuned[neutral_rows(prior.words)] = 0
    # Comments use a worn-down word as reviews seldom do: "terrible" of what frightens.
    worn = seed_matrix(sorted(read_list("words_of_kinds.tsv", "worn"))).indices
    tuned[worn] = emotions[worn]
    return Lexicon(prior.meta, prior.arrays | {"emotions": to_thousandths(tuned)})


def _felt_shares(
    orientations: np.ndarray,
    seeds: list[Seed],
    kinds: Kinds,
    wordnet: WordNet,
    vectors: WordVectors,
) -> np.ndarray:
    """By sense id: how much of the emotion that spreading gave it is left."""
    shares = 1 - MOST_DOUBT * _doubts(orientations, wordnet, vectors)
    shares[kinds.concrete] = np.minimum(shares[kinds.concrete], UNFELT_SHARE)
    shares[_senses_of([seed.word for seed in seeds if seed.mix.any()], least_share=0.4)] = 1
    unfelt = sorted(read_list("words_of_kinds.tsv", "unfelt"))
    shares[_senses_of(unfelt, least_share=0.2)] = UNFELT_SHARE
    return shares


def _senses_of(words: list[str], least_share: float) -> np.ndarray:
    """The ids of the senses that have that share of the uses of one of the words."""
    matrix = seed_matrix(words)
    return matrix.indices[matrix.data >= least_share]


def _doubts(orientations: np.ndarray, wordnet: WordNet, vectors: WordVectors) -> np.ndarray:
    """By sense id, from 0 to 1: the share of its uses that come through everyday, plain words.

    When "cross" is read as annoyed, or "wear" as to tire, the choice is more often wrong than not.
    """
    words = list(vectors.ranks)[:EVERYDAY_WORDS]
    shares, frequencies = lemma_matrix(wordnet, words), word_frequencies(len(words))
    plainness = np.clip(1 - np.abs(orientations @ shares) / ABOVE_NOISE, 0, 1)
    return shares @ (frequencies * plainness) / (shares @ frequencies + frequencies[-1] / 4)


def _has_senses(word: str) -> bool:
    form = load_inventory().form(word)
    return form != NO_FORM and load_inventory().has_senses(form)


def _vector(seed: Seed) -> np.ndarray:
    return seed.mix * max(abs(seed.orientation), PLAIN_SURPRISE * (seed.mix[SURPRISE] >= 0.6))


def _spread(
    seeds: list[Seed], wordnet: WordNet, features: np.ndarray, ranked_words: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Return orientations by sense id, and emotions (sense id, emotion)."""
    matrix = seed_matrix([seed.word for seed in seeds])
    targets = np.array([[seed.orientation, *_vector(seed)] for seed in seeds])
    guesses = regress(features, matrix, targets)
    signed, plain = (relation_graph(wordnet, RELATIONS, w) for w in (-ANTONYM_WEIGHT, 0))
    orientations = smooth(guesses[:, :1], signed, matrix, targets[:, :1])[:, 0]
    valences = read_values("valence.tsv")
    # The label of "affair" must not move the sense that it shares with "matter".
    common = [word for word in ranked_words[:COMMONEST_WORDS] if word not in valences]
    fixed = seed_matrix([*(seed.word for seed in seeds), *common])
    orientations = follow_valences(orientations, valences, fixed, signed, features)
    orientations = orientations.clip(-0.97, 0.97)
    orientations *= np.minimum(np.abs(orientations) / ABOVE_NOISE, 1) ** 0.35
    amounts = smooth(guesses[:, 1:], 0.5 * plain, matrix, targets[:, 1:]).clip(0, 1)
    # The orientation says how much feeling there is, and on which side; the rest says which.
    surprise = np.where(amounts[:, SURPRISE] > 0.05, amounts[:, SURPRISE], 0)
    mix = (amounts + 1e-3) ** 1.5 * (SIGNS * orientations[:, None] >= 0)
    mix[:, SURPRISE] = 0
    strength = np.abs(orientations) * (1 - surprise / np.maximum(amounts.sum(axis=1), 1e-3))
    felt = np.minimum(np.abs(orientations) / FULL_FEELING, 1)
    strength *= np.where(mix.argmax(axis=1) == DESIRE, 1, felt)  # "want" leans neither way
    emotions = mix * (strength / mix.sum(axis=1))[:, None]
    emotions[:, SURPRISE] = surprise
    return orientations, emotions / np.maximum(emotions.sum(axis=1, keepdims=True), 1)
