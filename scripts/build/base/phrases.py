"""Which of WordNet's multiword entries are worth reading as one word."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress

import numpy as np

from spacy_psss.english import grammar
from spacy_psss.wordnet.inventory import NOUN, VERB

from .corpora import Word
from .spellings import PARTICLES, Spelling, split_phrase

# "A good story" is a story that is good, whatever else WordNet knows it as.
EVALUATIONS = grammar.words(
    "good great bad best worst poor fine nice sweet beautiful funny perfect"
)
UNTRUSTED_OPENERS = grammar.DETERMINERS | grammar.BE | grammar.HAVE | grammar.PRONOUNS


def sort_out_phrases(
    spellings: list[Spelling], semcor: list[list[list[Word]]]
) -> tuple[list[Spelling], set[str]]:
    """Return the spellings to keep, and the forms that are phrases only when hyphenated."""
    phrases = {s.form for s in spellings if " " in s.form} - grammar.KNOWN_TO_RULES
    joined, separate = _count_readings(semcor, phrases)
    readings: dict[tuple[str, int], np.ndarray] = defaultdict(lambda: np.zeros(2, dtype=int))
    for form, lemma, pos, _ in spellings:
        if form in joined or form in separate:
            readings[lemma, pos] += joined[form], separate[form]
    is_trusted = [
        form not in phrases
        or _is_trusted(split_phrase(lemma), pos, *readings.get((lemma, pos), (0, 0)))
        for form, lemma, pos, _ in spellings
    ]
    loose = phrases - {spelling.form for spelling in compress(spellings, is_trusted)}
    kept = [
        s for s, trusted in zip(spellings, is_trusted, strict=True) if trusted or s.form in loose
    ]
    return kept, loose


def _count_readings(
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


def _is_trusted(words: list[str], pos: int, joined: int, separate: int) -> bool:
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
