"""Every way that WordNet's lemmas are written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spacy_psss.english import grammar
from spacy_psss.english.inflection import inflect
from spacy_psss.wordnet.inventory import ADJECTIVE, NOUN, VERB

from .wordnet import WordNet

INFLECTED_SHARE = 0.35
"""How much of a lemma's count speaks for one of its inflections."""
HOMONYM_SHARE = 0.04
"""The same where the inflection is a lemma itself: "feed" is seldom the past of "fee"."""
PARTICLES = grammar.words("up down off out away")
OBJECTS = grammar.words("me you it us him her them")
GRADED_OPENERS = grammar.words("high low long short fast slow quick hard deep wide fine light")
"""Compound adjectives that begin so take -er and -est there: "longest-running"."""
NUMBER = re.compile(r"\b\d+\b")
NO_REGULAR_FORMS = grammar.NEVER_SCORED - grammar.AUXILIARIES


class Spelling(NamedTuple):
    """One way to write a lemma, and how much of the lemma's count speaks for it."""

    form: str
    lemma: str
    pos: int
    share: float


def split_phrase(lemma: str) -> list[str]:
    return [word for word in re.split(r"[-_ ]|(?='s\b)", lemma.lower()) if word]


def spell(wordnet: WordNet, is_name: np.ndarray) -> Iterator[Spelling]:
    """Lemmas first, so that a form's own senses come before those that it inflects."""
    irregular = defaultdict(list)
    for (form, pos), bases in wordnet.irregular.items():
        for lemma in bases:
            irregular[lemma, pos].append(form)
    # A number is a stand-in, whatever its digits.
    lemmas = {key: senses for key, senses in wordnet.senses.items() if not NUMBER.search(key[0])}
    for lemma, pos in lemmas:
        yield from (Spelling(form, lemma, pos, 1.0) for form in _with_objects(lemma, pos))
    for (lemma, pos), senses in lemmas.items():
        words = split_phrase(lemma)
        if len(words) > 1:
            for form in irregular.get((lemma, pos), []):
                yield Spelling(" ".join(split_phrase(form)), lemma, pos, INFLECTED_SHARE)
            if is_name[senses].all() or (
                pos not in (NOUN, VERB) and words[0] not in GRADED_OPENERS
            ):
                continue
        head = len(words) - 1 if pos == NOUN and words[1:2] != ["of"] else 0
        listed = irregular.get((words[head], pos), [])
        regular = [form for form in inflect(words[head], pos) if form not in NO_REGULAR_FORMS]
        for form in dict.fromkeys(listed + regular):
            is_guess = pos == ADJECTIVE or (pos == VERB and form not in listed)
            share = HOMONYM_SHARE if is_guess and (form, pos) in wordnet.senses else INFLECTED_SHARE
            text = " ".join([*words[:head], form, *words[head + 1 :]])
            yield from (Spelling(each, lemma, pos, share) for each in _with_objects(text, pos))


def _with_objects(text: str, pos: int) -> list[str]:
    """The form, and for a phrasal verb also "let me down" and the like."""
    words = split_phrase(text)
    is_phrasal = pos == VERB and len(words) == 2 and words[1] in PARTICLES
    parted = [f"{words[0]} {pronoun} {words[1]}" for pronoun in sorted(OBJECTS) if is_phrasal]
    return [" ".join(words), *parted]
