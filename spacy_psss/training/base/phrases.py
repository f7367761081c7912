"""Which of WordNet's multiword entries are worth reading as one word."""

import re
from collections import Counter
from collections.abc import Iterable

from ... import grammar
from ...inventory import NOUN, VERB
from .corpora import Word

PARTICLES = grammar.words("up down off out away")
OBJECTS = grammar.words("me you it us him her them")
# "A good story" is a story that is good, whatever else WordNet knows it as.
EVALUATIONS = grammar.words(
    "good great bad best worst poor fine nice sweet beautiful funny perfect"
)
UNTRUSTED_OPENERS = grammar.DETERMINERS | grammar.BE | grammar.HAVE | grammar.PRONOUNS


def split_phrase(lemma: str) -> list[str]:
    return [word for word in re.split(r"[-_ ]|(?='s\b)", lemma.lower()) if word]


def count_readings(
    documents: Iterable[list[list[Word]]], phrases: set[str]
) -> tuple[Counter[str], Counter[str]]:
    """How often SemCor's annotators read each phrase as one word, and as separate words."""
    joined: Counter[str] = Counter()
    separate: Counter[str] = Counter()
    for document in documents:
        if not any(word.sense is not None and word.tag == "JJ" for s in document for word in s):
            continue  # only its verbs are annotated
        for sentence in document:
            texts = [" ".join(split_phrase(word.text)) for word in sentence]
            joined.update(text for text in texts if text in phrases)
            grams = (" ".join(texts[i : i + n]) for n in (2, 3) for i in range(len(texts) - n + 1))
            separate.update(gram for gram in grams if gram in phrases)
    return joined, separate


def is_trusted(words: list[str], pos: int, joined: int, separate: int) -> bool:
    """Whether the words, side by side, usually mean what the entry says."""
    if not grammar.NEGATORS.isdisjoint(words) or words[0] in grammar.CONTRASTS:
        return False  # the context rules read these
    if words[0] in grammar.NEVER_SCORED and words[0] in grammar.DEGREES:
        return False
    if pos == NOUN and words[0] in EVALUATIONS:
        return False
    if pos == VERB and words[1:] in (["to"], ["like"]):
        return False  # "going to" seldom means attending
    if joined + separate >= 3:
        return joined >= separate
    if words[0] in UNTRUSTED_OPENERS or grammar.NEVER_SCORED.issuperset(words):
        return joined > separate
    ends_loosely = len(words) == 2 and words[1] in grammar.NEVER_SCORED - PARTICLES
    return not (pos == VERB and ends_loosely) or joined > separate


def with_objects(words: list[str], pos: int) -> list[list[str]]:
    """The phrase, and for a phrasal verb also "let me down" and the like."""
    if pos == VERB and len(words) == 2 and words[1] in PARTICLES:
        return [words, *([words[0], pronoun, words[1]] for pronoun in sorted(OBJECTS))]
    return [words]
