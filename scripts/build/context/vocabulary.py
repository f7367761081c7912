"""Which words the network has vectors for, and the vectors that it starts from."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
import spacy
from sklearn.decomposition import PCA
from spacy.vocab import Vocab

from spacy_psss.annotate.context_inputs import BEFORE_PERSON, GROUP, NAME_IF_CAPITAL, PERSON
from spacy_psss.english import grammar
from spacy_psss.english.groups import GROUP_NOUNS, GROUP_WORDS
from spacy_psss.english.names import PERSONS
from spacy_psss.storage import pack_strings, unpack_strings
from spacy_psss.wordnet.inventory import NO_FORM, load_inventory

from .examples import Example

PRETRAINED = "en_core_web_lg"
COMMON_WORDS = 36_000
MOST_WORDS = 56_000
FEWEST_USES = 3
NAME_RATIO = 3
"""A name has a capital inside sentences this many times as often as not."""
ADJECTIVES = GROUP_WORDS - GROUP_NOUNS
ALSO_OF_THINGS = grammar.words("old older young younger aged straight mute polish")
"""These keep their own vectors, for where they describe no person."""
PRONOUNS = grammar.words("he she him her his")
PEOPLE = {f"{word}s" for word in PERSONS if len(word) > 2} | grammar.words(
    "men women children people ladies"
)
DESCRIBING = ADJECTIVES | grammar.words("a an the this my your our their middle")
ALIKE = ("a an", "himself herself", "mr mrs ms mr. mrs. ms.", "waiter waitress", "actor actress")
"""The words of each share one vector."""
TYPOGRAPHY = (("'", "’"), ('"', "“"), ('"', "”"), ("...", "…"), ("--", "—"))


class Vocabulary(NamedTuple):
    """The arguments of InputReader. Words for people are first, then the commonest."""

    words: list[str]
    rows: np.ndarray
    roles: np.ndarray

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {"words": pack_strings(self.words), "word_rows": self.rows, "word_roles": self.roles}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Vocabulary":
        return cls(unpack_strings(arrays["words"]), arrays["word_rows"], arrays["word_roles"])

    def with_people_first(self) -> "Vocabulary":
        """Of two words that share a slot the later is lost, and a lost group would stand out."""
        order = np.argsort((self.rows > GROUP) & (self.roles != BEFORE_PERSON), kind="stable")
        return Vocabulary([self.words[i] for i in order], self.rows[order], self.roles[order])


def choose_words(examples: Iterable[Example], others: Iterable[str] = ()) -> Vocabulary:
    """The words that the examples use, then `others`."""
    uses: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for example in examples:
        uses.update(word.lower() for word in example.words)
        inside.update(example.words[1:])
    names = {
        word
        for word in uses
        if inside[word.title()] > NAME_RATIO * inside[word]
        and word not in grammar.NEVER_SCORED
        and word != word.title()
    }
    used = (word for word, count in uses.most_common() if count >= FEWEST_USES)
    words = list(dict.fromkeys([*used, *others]))[:MOST_WORDS]
    rows = {word: row for row, word in enumerate(words, GROUP + 1)}
    for alike in map(str.split, ALIKE):
        rows |= dict.fromkeys(alike, min(rows.get(word, len(words)) for word in alike))
    rows |= dict.fromkeys(sorted(ADJECTIVES - ALSO_OF_THINGS), GROUP)
    rows |= dict.fromkeys(sorted(PERSONS | PEOPLE | PRONOUNS), PERSON)
    for typed, printed in TYPOGRAPHY:
        rows |= {word.replace(typed, printed): row for word, row in rows.items() if typed in word}
    roles = dict.fromkeys(names, NAME_IF_CAPITAL) | dict.fromkeys(DESCRIBING | {"-"}, BEFORE_PERSON)
    return Vocabulary(
        list(rows),
        np.array(list(rows.values()), dtype=np.uint16),
        np.array([roles.get(word, 0) for word in rows], dtype=np.uint8),
    ).with_people_first()


def common_words() -> list[str]:
    """English words that have a pretrained vector, which serves even if no example uses them."""
    vocab, inventory = _pretrained(), load_inventory()
    words = (vocab.strings[key] for key in vocab.vectors.key2row)
    forms = {word: inventory.form(word) for word in words if word.isalpha() and word.islower()}
    listed = (x for x, form in forms.items() if form != NO_FORM and not inventory.is_proper[form])
    return sorted(listed, key=forms.__getitem__)[:COMMON_WORDS]


def pretrained_vectors(vocabulary: Vocabulary) -> np.ndarray:
    """Rows by the main components of the pretrained vectors, each scaled to a like size."""
    words, rows, _ = vocabulary
    vectors = static_vectors(words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    columns = PCA(random_state=0).fit_transform(vectors)
    columns *= columns.std(axis=0) ** -0.5 * vectors.any(axis=1, keepdims=True)
    table = np.zeros((rows.max() + 1, columns.shape[1]), dtype=np.float32)
    table[rows[::-1]] = 0.3 * columns[::-1] / columns.std()
    return table


def static_vectors(words: Iterable[str]) -> np.ndarray:
    return np.array([_pretrained().get_vector(word) for word in words])


@cache
def _pretrained() -> Vocab:
    return spacy.load(PRETRAINED, enable=["tok2vec"]).vocab
