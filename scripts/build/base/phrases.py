"""Which of WordNet's multiword entries are worth reading as one word."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import compress

import numpy as np

from spacy_psss.english import grammar
from spacy_psss.english.groups import GROUP_WORDS
from spacy_psss.wordnet.inventory import ADVERB, NOUN, VERB

from .corpora import Document, is_fully_tagged
from .kinds import Kinds
from .labelled import read_list
from .spellings import PARTICLES, Spelling, split_phrase
from .wordnet import WordNet

# "A good story" is a story that is good, whatever else WordNet knows it as.
EVALUATIONS = grammar.words(
    "good great bad best worst poor fine nice sweet beautiful funny perfect"
)
UNTRUSTED_OPENERS = grammar.DETERMINERS | grammar.BE | grammar.HAVE | grammar.PRONOUNS
PEOPLE = GROUP_WORDS | grammar.words("person people")
FEWEST_USES = 3
CHANCE = 3.0
"""Words that meet less than this many times as often as chance has it are no phrase."""


def sort_out_phrases(
    spellings: list[Spelling],
    wordnet: WordNet,
    semcor: list[Document],
    sentences: list[list[str]],
    kinds: Kinds,
) -> tuple[list[Spelling], set[str]]:
    """Return the spellings to keep, and the forms that are phrases only when hyphenated."""
    phrases = {s.form for s in spellings if " " in s.form} - grammar.KNOWN_TO_RULES
    joined, separate = _count_readings(semcor, phrases)
    by_chance = _chance_meetings(sentences, phrases)
    literal = {phrase.replace("_", " ") for phrase in read_list("words_of_kinds.tsv", "literal")}
    is_coarse = (kinds.vulgar | kinds.morbid).tolist()
    readings: dict[tuple[str, int], np.ndarray] = defaultdict(lambda: np.zeros(2, dtype=int))
    for form, lemma, pos, _ in spellings:
        if form in joined or form in separate:
            readings[lemma, pos] += joined[form], separate[form]

    @cache
    def is_lemma_trusted(lemma: str, pos: int) -> bool:
        words, (together, apart) = split_phrase(lemma), readings.get((lemma, pos), (0, 0))
        if " ".join(words) in literal:
            return False
        # "Get it on" and "do in" are made of words that mostly mean something else.
        is_veiled = pos == VERB and grammar.NEVER_SCORED.issuperset(words[1:])
        senses = wordnet.senses[lemma, pos]
        is_veiled &= not any(is_coarse[s] for s in wordnet.senses.get((words[0], pos), [])[:1])
        if is_veiled and together < FEWEST_USES and all(is_coarse[sense] for sense in senses):
            return False
        return _is_trusted(words, pos, together, apart)

    is_trusted = [
        form not in phrases
        or (
            is_lemma_trusted(lemma, pos)
            and (form not in by_chance or joined[form] > separate[form])
        )
        for form, lemma, pos, _ in spellings
    ]
    loose = phrases - {spelling.form for spelling in compress(spellings, is_trusted)}
    # With a hyphen, a phrasal verb is a noun or an adjective: "pull-down", "cut-up".
    kept = [
        s
        for s, trusted in zip(spellings, is_trusted, strict=True)
        if trusted or (s.form in loose and s.pos != VERB)
    ]
    return kept, loose


def _count_readings(
    documents: Iterable[Document], phrases: set[str]
) -> tuple[Counter[str], Counter[str]]:
    """How often SemCor's annotators read each phrase as one word, and as separate words."""
    joined: Counter[str] = Counter()
    separate: Counter[str] = Counter()
    for document in filter(is_fully_tagged, documents):
        for sentence in document:
            texts = [" ".join(split_phrase(word.text)) for word in sentence]
            joined.update(text for text in texts if text in phrases)
            grams = (" ".join(texts[i : i + n]) for n in (2, 3) for i in range(len(texts) - n + 1))
            separate.update(gram for gram in grams if gram in phrases)
    return joined, separate


def _chance_meetings(sentences: list[list[str]], phrases: set[str]) -> set[str]:
    """The phrases whose last word follows the others hardly more often than it follows any."""
    wanted = phrases | {phrase.rsplit(" ", 1)[0] for phrase in phrases}
    counts: Counter[str] = Counter()
    for sentence in sentences:
        words = [word.lower() for word in sentence]
        counts.update(words)
        pairs = map(" ".join, zip(words, words[1:], strict=False))
        triples = map(" ".join, zip(words, words[1:], words[2:], strict=False))
        counts.update(wanted.intersection([*pairs, *triples]))
    total = sum(map(len, sentences))
    return {
        phrase
        for phrase in phrases & counts.keys()
        for opening, last in [phrase.rsplit(" ", 1)]
        if counts[phrase] < CHANCE * counts[opening] * counts[last] / total
    }


def _is_trusted(words: list[str], pos: int, joined: int, separate: int) -> bool:
    """Whether the words, side by side, usually mean what the entry says."""
    if not grammar.NEGATORS.isdisjoint(words) or words[0] in grammar.CONTRASTS:
        return False  # the context rules read these
    if words[0] in grammar.NEVER_SCORED and words[0] in grammar.DEGREES:
        return False
    if pos == NOUN and words[0] in EVALUATIONS:
        return False
    if pos == NOUN and PEOPLE.issuperset(words):
        return False  # an "old man" is seldom a father, or a "straight man" a stooge
    if pos == VERB and words[1:] in (["to"], ["like"]):
        return False  # "going to" seldom means attending
    if joined + separate >= FEWEST_USES:
        return joined >= separate
    if words[0] in UNTRUSTED_OPENERS or grammar.NEVER_SCORED.issuperset(words):
        return joined > separate
    if pos not in (VERB, ADVERB) and words[-1] in grammar.PREPOSITIONS - PARTICLES:
        return joined > separate  # "add on", "phone in"
    ends_loosely = len(words) == 2 and words[1] in grammar.NEVER_SCORED - PARTICLES
    return not (pos == VERB and ends_loosely) or joined > separate
