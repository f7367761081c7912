"""Which words are names when they have a capital: "Dawn" mostly is, and "Rude" is not."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from spacy_psss.english.names import GIVEN_NAMES

from .labelled import read_list
from .wordnet import WordNet

ALONE_SHARE, BESIDE_SHARE = 0.06, 0.02
"""Of a word's uses inside sentences. Stray capitals are rarer than this."""
PLAIN_USES = 25
"""Added to every word's, so that one stray capital makes no name."""
ONLY_BESIDE, NEVER = -7.5, -12.0
"""Log-odds, against those of `NAME_EVIDENCE`: a name only beside a capital, or hardly ever."""


def name_odds(forms: Sequence[str], sentences: Iterable[list[str]], wordnet: WordNet) -> np.ndarray:
    """By form: the log-odds that are added for reading it as a name."""
    uses: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    beside: Counter[str] = Counter()
    for words in sentences:
        titled = [i > 0 and len(word) > 1 and word.istitle() for i, word in enumerate(words)]
        if 3 * sum(titled) > len(words):
            continue  # a title
        uses.update(map(str.lower, words[1:]))
        for i, word in enumerate(words):
            if titled[i] and words[i - 1].isalpha():
                (beside if sum(titled[i - 1 : i + 2]) > 1 else alone)[word.lower()] += 1
    known = GIVEN_NAMES | read_list("words_of_kinds.tsv", "name")
    lemmas = (lemma for synset in wordnet.synsets for lemma in synset.lemmas if lemma.istitle())
    parts = {word for lemma in lemmas for word in lemma.lower().split()}

    def odds(form: str) -> float:
        total = uses[form] + PLAIN_USES
        if form in known or alone[form] >= ALONE_SHARE * total:
            return 0
        is_part = beside[form] >= BESIDE_SHARE * total or (
            form in parts and uses[form] < PLAIN_USES
        )
        return ONLY_BESIDE if is_part else NEVER

    return np.array([odds(form) for form in forms])
