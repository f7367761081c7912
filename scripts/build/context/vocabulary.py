"""Which words the network has vectors for, and the vectors that it starts from."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np
import spacy
from sklearn.decomposition import PCA
from spacy.vocab import Vocab

from spacy_psss.annotate.context_inputs import HIDDEN_WORD
from spacy_psss.english import grammar
from spacy_psss.english.groups import GROUP_NOUNS, GROUP_WORDS
from spacy_psss.wordnet.inventory import NO_FORM, load_inventory

from .examples import Example

PRETRAINED = "en_core_web_lg"
COMMON_WORDS = 36_000
MOST_WORDS = 50_000
FEWEST_USES = 3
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


def choose_words(
    examples: Iterable[Example], others: Iterable[str] = ()
) -> tuple[list[str], np.ndarray]:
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
    ]
    words = list(dict.fromkeys([*words, *(x for x in others if uses[x] < FEWEST_USES)]))[
        :MOST_WORDS
    ]
    rows = {word: row for row, word in enumerate(words, HIDDEN_WORD + 1)}
    for alike in map(sorted, ALIKE):
        rows |= dict.fromkeys(alike, min(rows.get(word, len(words)) for word in alike))
    for typed, printed in TYPOGRAPHY:
        rows |= {word.replace(typed, printed): row for word, row in rows.items() if typed in word}
    return list(rows), np.array(list(rows.values()), dtype=np.uint16)


def common_words() -> list[str]:
    """English words that have a pretrained vector, which serves even if no example uses them."""
    vocab, inventory = _pretrained(), load_inventory()
    words = (vocab.strings[key] for key in vocab.vectors.key2row)
    forms = {word: inventory.form(word) for word in words if word.isalpha() and word.islower()}
    listed = (x for x, form in forms.items() if form != NO_FORM and not inventory.is_proper[form])
    return sorted(listed, key=forms.__getitem__)[:COMMON_WORDS]


def pretrained_vectors(words: list[str], rows: np.ndarray) -> np.ndarray:
    """Rows by the main components of the pretrained vectors, each scaled to a like size."""
    vectors = np.array([_pretrained().get_vector(word) for word in words])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    columns = PCA(random_state=0).fit_transform(vectors)
    columns *= columns.std(axis=0) ** -0.5 * vectors.any(axis=1, keepdims=True)
    table = np.zeros((rows.max() + 1, columns.shape[1]), dtype=np.float32)
    table[rows[::-1]] = 0.3 * columns[::-1] / columns.std()
    return table


@cache
def _pretrained() -> Vocab:
    return spacy.load(PRETRAINED, enable=["tok2vec"]).vocab
