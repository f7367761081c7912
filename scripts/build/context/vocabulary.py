"""Which words the network has vectors for, and the vectors that it starts from."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import spacy
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from spacy_psss.annotate.context_inputs import HIDDEN_WORD
from spacy_psss.english import grammar
from spacy_psss.english.groups import GROUP_NOUNS, GROUP_WORDS
from spacy_psss.lexicon.lexicon import load

from .examples import Example
from .student import WIDTH

PRETRAINED = "en_core_web_lg"
MOST_WORDS = 36_000
FEWEST_USES = 2
ALSO_OF_THINGS = grammar.words(
    "old older young younger aged disabled straight mute blind polish black white brown baby "
    "wheelchair colored paralyzed"
)
ALIKE = [
    *map(grammar.words, ("he she", "him her his", "himself herself", "men women", "boys girls")),
    *map(grammar.words, ("mr mrs ms mr. mrs. ms.", "waiter waitress", "actor actress")),
    GROUP_NOUNS - ALSO_OF_THINGS,
    GROUP_WORDS - GROUP_NOUNS - ALSO_OF_THINGS,
]
"""The words of a set share one vector, so that who is meant cannot change what is felt."""
TYPOGRAPHY = (("'", "’"), ('"', "“"), ('"', "”"), ("...", "…"), ("--", "—"))


def choose_words(examples: Iterable[Example]) -> tuple[list[str], np.ndarray]:
    """The words, commonest first, and the row of each. A word that is mostly a name has none."""
    uses: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    for example in examples:
        uses.update(word.lower() for word in example.words)
        plain.update(word for word in example.words if not word[0].isupper())
    words = [
        word
        for word, count in uses.most_common()
        if count >= FEWEST_USES and (plain[word] >= count / 8 or word in grammar.NEVER_SCORED)
    ][:MOST_WORDS]
    rows = {word: row for row, word in enumerate(words, HIDDEN_WORD + 1)}
    for alike in map(sorted, ALIKE):
        rows |= dict.fromkeys(alike, min(rows.get(word, len(words)) for word in alike))
    for typed, printed in TYPOGRAPHY:
        rows |= {word.replace(typed, printed): row for word, row in rows.items() if typed in word}
    return list(rows), np.array(list(rows.values()), dtype=np.uint16)


def starting_vectors(words: list[str], rows: np.ndarray) -> np.ndarray:
    """Rows by WIDTH: the directions of pretrained vectors that tell the lexicon's values, and
    then their main components."""
    vocab, lexicon = spacy.load(PRETRAINED, enable=["tok2vec"]).vocab, load()
    vectors = np.array([vocab.get_vector(word) for word in words])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    values = np.array([lexicon.orientation(word) or 0 for word in words])
    felt = Ridge().fit(vectors, np.column_stack([values, abs(values)])).predict(vectors)
    columns = np.hstack([felt, PCA(WIDTH - 2, random_state=0).fit_transform(vectors)])
    table = np.zeros((rows.max() + 1, WIDTH), dtype=np.float32)
    table[rows[::-1]] = (0.35 * columns / columns.std(axis=0) * vectors.any(axis=1, keepdims=True))[
        ::-1
    ]
    return table
