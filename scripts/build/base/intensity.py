"""How far along its scale each sense lies: good, then great, then superb."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import combinations, product

import numpy as np
from scipy import sparse

from .labelled import Seed, read_scales, read_values
from .spreading import RELATIONS, lemma_matrix, regress, relation_graph, seed_matrix, smooth
from .word_vectors import WordVectors, word_frequencies
from .wordnet import WordNet

EXTREME_WORDING = re.compile(
    r"\b(extreme|very|exceptional|extraordinar|intense|great|utter|highest|exceeding|surpass|"
    r"overwhelm|complete|immense|enormous|excess|beyond|absolute|unusual|shocking|incapable)"
)
MILD_WORDING = re.compile(r"\b(slight|somewhat|moderate|mild|fairly|rather|barely|average|tending)")
# One says "absolutely superb" and "fairly good", and seldom the other way round.
GRADED_WORD = re.compile(
    r"\b(?:(absolutely|utterly|simply|truly|downright|totally|positively)"
    r"|(?:very|fairly|pretty|rather|somewhat|slightly|reasonably|too|more|less|bit)) ([a-z]+)"
)
WHOLE_SCALE = 0.65
"""The intensity between the ends of a scale of four steps or more."""
COMMON_WORDS = 60_000
PAIR_WEIGHT = 0.6
PARTICIPLE_ENDS = ("ed", "ing")


def estimate_intensities(
    seeds: list[Seed],
    orientations: np.ndarray,
    wordnet: WordNet,
    vectors: WordVectors,
    features: np.ndarray,
    texts: Iterable[str],
) -> np.ndarray:
    """A linear fit on signs of strength; then the kernel and the graph on what that leaves.

    `orientations` and the result are by sense id, and `features` is (sense id, feature).
    """
    levels, level_targets = _levels(seeds)
    gaps, gap_targets = _gaps()
    signs = np.column_stack([_signs(wordnet, vectors, texts), np.abs(orientations)])
    # Differences within a scale are free of what sets one scale apart from another.
    guesses = signs @ np.linalg.lstsq(gaps @ signs, gap_targets, rcond=None)[0]
    guesses += np.mean(level_targets - levels @ guesses)
    matrix = sparse.vstack([levels * PAIR_WEIGHT, gaps * PAIR_WEIGHT], format="csr")
    targets = np.concatenate([level_targets, gap_targets])[:, None] * PAIR_WEIGHT
    guesses = guesses[:, None] + regress(features, matrix, targets - matrix @ guesses[:, None])
    kin = {name: RELATIONS[name] for name in ("derivation", "pertainym")}
    found = smooth(guesses, 0.3 * relation_graph(wordnet, kin, 0), matrix * 0.3, targets * 0.3)[
        :, 0
    ]
    # Nouns and verbs lie on a scale only as far as they carry a feeling, or a label: "freezing".
    labelled = {
        *read_values("degrees.tsv"),
        *(w for s in read_scales() for step in s for w in step),
    }
    participles = seed_matrix([f"{word}/v" for word in labelled if word.endswith(PARTICIPLE_ENDS)])
    is_gradable = np.array([synset.pos >= 2 for synset in wordnet.synsets])
    is_gradable[participles.indices] = True
    found *= np.where(is_gradable, 1, np.minimum(np.abs(orientations) / 0.3, 1))
    return np.where(found > 0.8, 0.8 + 0.2 * np.tanh((found - 0.8) / 0.3), found)


def _levels(seeds: list[Seed]) -> tuple[sparse.csr_array, np.ndarray]:
    labels = {seed.word: abs(seed.orientation) for seed in seeds if abs(seed.orientation) > 0.2}
    for word, degree in read_values("degrees.tsv").items():
        labels[word] = (degree + labels.get(word, degree)) / 2
    matrix = seed_matrix(list(labels))
    (listed,) = matrix.sum(axis=1).nonzero()
    return matrix[listed], np.array(list(labels.values()))[listed]


def _on_scale(word: str) -> str:
    """The seed for an adjective. A participle is as often read as its verb."""
    return word if word.endswith(PARTICIPLE_ENDS) else f"{word}/a"


def _gaps() -> tuple[sparse.csr_array, np.ndarray]:
    pairs = [
        (_on_scale(weak), _on_scale(strong), (j - i) * WHOLE_SCALE / max(len(scale) - 1, 3))
        for scale in read_scales()
        for i, j in combinations(range(len(scale)), 2)
        for weak, strong in product(scale[i], scale[j])
    ]
    weak_words, strong_words, gaps = zip(*pairs, strict=True)
    weaker, stronger = seed_matrix(weak_words), seed_matrix(strong_words)
    (listed,) = (weaker.sum(axis=1) * stronger.sum(axis=1)).nonzero()
    return (stronger - weaker)[listed], np.array(gaps)[listed]


def _signs(wordnet: WordNet, vectors: WordVectors, texts: Iterable[str]) -> np.ndarray:
    words = list(vectors.ranks)[:COMMON_WORDS]
    shares = lemma_matrix(wordnet, words)
    graded = Counter(
        (word, bool(top)) for t in texts for top, word in GRADED_WORD.findall(t.lower())
    )
    tops, middles = (shares @ np.array([graded[w, top] for w in words]) for top in (True, False))
    frequencies = word_frequencies(len(words))
    # A sense feels as rare as the words that bring it to mind, however seldom they mean it.
    weights = shares * np.sqrt(frequencies)
    rarity = -(weights @ np.log(frequencies) + 1e-5 * np.log(frequencies[-1]))
    rarity /= weights.sum(axis=1) + 1e-5
    wording = [
        [s.is_satellite, *(bool(w.search(s.definition)) for w in (EXTREME_WORDING, MILD_WORDING))]
        for s in wordnet.synsets
    ]
    return np.column_stack([wording, rarity, np.log((tops + 0.5) / (middles + 2))])
