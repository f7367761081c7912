"""What the words around a word do to it: negation, degree, contrast and wishes.

Each rule starts at a cue word and looks a bounded way around it, so time stays linear.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from . import grammar
from .inventory import ADJECTIVE, ADVERB, NOUN, VERB, Inventory
from .senses import Choice

NEGATION_REACH = 12
NEGATED_WORDS = 3
"""Content words that one negator reaches, not counting adverbs and verbs of opinion."""
CLAUSE_REACH = 40
FEELING = 0.25
"""An orientation this strong is what a negator is about: its scope ends after it."""
STRONG_PRAISE = 0.55
BEFORE_CONTRAST, AFTER_CONTRAST, ASIDE, IMAGINED = 0.5, 1.5, 0.5, 0.3

CLAUSE_ENDS = grammar.SENTENCE_ENDS | grammar.PAUSES | grammar.CONTRASTS
SCOPE_ENDS = CLAUSE_ENDS | grammar.CLAUSE_OPENERS | {grammar.SYMBOL}
LINKS = frozenset({"or", "/", "-", grammar.SPACE, grammar.INSIDE_PHRASE})
BEFORE_MODIFIED = frozenset({"a", "an", "-", grammar.SPACE, grammar.INSIDE_PHRASE})
GRADES_VERBS = grammar.words("really so truly highly greatly much definitely") | {
    word for word, degree in grammar.DEGREES.items() if degree < 1 or word.endswith("ly")
}
ABLE = grammar.words("ca can could cannot can't cant couldn't couldnt")
ADVERBS_ONLY_BY_CLASS = grammar.words("pretty real way far bit tad super bloody mighty")


@dataclass
class Effects:
    """All by position."""

    emphasis: np.ndarray
    """How much each token counts in the value of a span."""
    negators: dict[int, int] = field(default_factory=dict)
    adverbs: dict[int, int] = field(default_factory=dict)
    degrees: dict[int, float] = field(default_factory=dict)
    complaints: list[int] = field(default_factory=list)
    """Words that say that something is amiss: "too long", "could be better"."""
    spent: list[int] = field(default_factory=list)
    """Words that only grade or deny another: the "terribly" of "terribly good"."""


class Reading:
    """The rules, over one batch. `words` has the text of the words that they know, else ""."""

    def __init__(self, words: list[str], choice: Choice, orientations: np.ndarray) -> None:
        self.words = words
        # Memory views give Python numbers without converting every token.
        self.classes = choice.classes.data
        self.is_scorable = choice.is_scorable.data
        self.orientations = orientations.data
        self.effects = Effects(np.ones(len(words), dtype=np.float32))
        self._denied_until = 0

    def negator(self, i: int) -> None:
        words = self.words
        if self._is_idiom(i) or self._is_superlative_praise(i):
            return
        is_double = i < self._denied_until and words[i] not in ("nor", "neither")
        if is_double and words[i] in ("no", "nothing", "none", "never"):
            return  # "don't need no help" denies once
        self._deny(i, i + 1, cancel=is_double)

    def negating_pair(self, i: int) -> None:
        words = self.words
        is_denied = i in self.effects.negators
        if words[i + 1] == grammar.NEGATING_PAIRS[words[i]]:
            if is_denied:  # "never fails to amuse"
                self._deny(i, i + 2, cancel=True)
            elif words[i] != "anything" or words[i - 1] in grammar.BE:
                self._deny(i, i + 2)
        elif words[i] in grammar.DEGREES:
            self.degree(i)

    def diminisher(self, i: int) -> None:
        target = i + 2 if self.words[i + 1] == "than" else i + 1
        if self.classes[target] not in (ADJECTIVE, ADVERB) or self.words[i - 1] == "at":
            return
        if self.effects.negators.pop(target, None) is None:  # "no less good" is good
            self.effects.negators[target] = i

    def degree(self, i: int) -> None:
        words, classes, effects = self.words, self.classes, self.effects
        word, target = words[i], i + 1
        if word in ADVERBS_ONLY_BY_CLASS and classes[target] not in (ADJECTIVE, ADVERB):
            return
        while target < i + 4 and words[target] in BEFORE_MODIFIED:
            target += 1
        if words[target] in grammar.DEGREES and self._grades_next(target):
            effects.spent.append(i)  # "so very good": the last adverb of a row applies
            return
        if not self.is_scorable[target]:
            return
        has_feeling = abs(self.orientations[target]) >= FEELING
        if classes[target] in (ADJECTIVE, ADVERB) or (
            has_feeling and (classes[target] != VERB or word in GRADES_VERBS)
        ):
            effects.spent.append(i)
            effects.adverbs[target], effects.degrees[target] = i, grammar.DEGREES[word]
            is_excess = word == "too" and target == i + 1 and target not in effects.negators
            if is_excess and -FEELING < self.orientations[target] < STRONG_PRAISE:
                effects.complaints.append(target)

    def contrast(self, i: int) -> None:
        if self.words[i - 1] in ("nothing", "anything", "all"):
            return
        start = self._reach(i, -1, grammar.SENTENCE_ENDS)
        end = self._reach(i, 1, grammar.SENTENCE_ENDS)
        before = self.effects.emphasis[start:i]
        np.minimum(before, BEFORE_CONTRAST, out=before)
        self.effects.emphasis[i:end] = AFTER_CONTRAST

    def concession(self, i: int) -> None:
        self.effects.emphasis[i : self._reach(i, 1, CLAUSE_ENDS)] = ASIDE

    def wish(self, i: int) -> None:
        if i not in self.effects.negators:
            self.effects.emphasis[i + 1 : self._reach(i, 1, CLAUSE_ENDS)] = IMAGINED

    def counterfactual(self, i: int) -> None:
        words = self.words
        if words[i + 1] in grammar.HAVE or words[i + 1] == "be":
            end = self._reach(i, 1, CLAUSE_ENDS)
            self.effects.emphasis[i + 1 : end] = IMAGINED
            if "better" in words[i + 2 : min(end, i + 7)]:
                self.effects.complaints.append(words.index("better", i + 2))

    def question(self, i: int) -> None:
        self.effects.emphasis[self._reach(i, -1, grammar.SENTENCE_ENDS) : i] = IMAGINED

    def _grades_next(self, i: int) -> bool:
        return self.classes[i] not in (NOUN, ADJECTIVE) and self.words[i + 1] not in CLAUSE_ENDS

    def _reach(self, i: int, step: int, ends: frozenset[str]) -> int:
        words = self.words
        for j in range(i + step, i + step * CLAUSE_REACH, step):
            if words[j] in ends:
                break
        return j

    def _is_idiom(self, i: int) -> bool:
        previous, word, following = self.words[i - 1 : i + 2]
        if following in grammar.CANNOT_CANCELLERS:
            return previous in ABLE or word in ABLE
        if following in ("but", "short"):
            return word == "nothing"
        return following in grammar.NEGATION_CANCELLERS or (word == "not" and previous == "why")

    def _is_superlative_praise(self, i: int) -> bool:
        """ "Couldn't be happier" and "never felt so good" say that nothing goes further."""
        words = self.words
        if words[i] == "never":
            marks = NEVER_BEFORE
        elif words[i] in ABLE or words[i - 1] in ABLE:
            marks = grammar.COMPARATIVES
        else:
            return False
        for j in range(i + 1, i + 7):
            if words[j] in SCOPE_ENDS:
                break
            if words[j] in marks and j > i + 1:
                return True
        return False

    def _deny(self, negator: int, start: int, *, cancel: bool = False) -> None:
        words, negators = self.words, self.effects.negators
        left, found_feeling, in_opinion = NEGATED_WORDS, False, False
        for j in range(start, start + NEGATION_REACH):
            word = words[j]
            if word in SCOPE_ENDS or (word in grammar.SUBJECTS and j > start and not in_opinion):
                break
            if not self.is_scorable[j]:
                if found_feeling and word not in LINKS:
                    break
                if word == "or":
                    left, found_feeling = 1, False
                continue
            is_feeling = abs(self.orientations[j]) >= FEELING
            if not left or (found_feeling and self.classes[j] == VERB):
                break
            if cancel:
                negators.pop(j, None)
            else:
                negators[j] = negator
            if word in grammar.OPINION_VERBS:
                in_opinion = True
            elif word not in grammar.DEGREES:
                found_feeling |= is_feeling and self.classes[j] != ADVERB
                left -= self.classes[j] != ADVERB
        self._denied_until = j


NEVER_BEFORE = (grammar.COMPARATIVES - {"enough"}) | {"so", "such"}
RULES: dict[str, Callable[[Reading, int], None]] = {
    **dict.fromkeys(grammar.NEGATORS, Reading.negator),
    **dict.fromkeys(grammar.DEGREES, Reading.degree),
    **dict.fromkeys(grammar.NEGATING_PAIRS, Reading.negating_pair),
    **dict.fromkeys(grammar.DIMINISHERS, Reading.diminisher),
    **dict.fromkeys(grammar.CONTRASTS, Reading.contrast),
    **dict.fromkeys(grammar.CONCESSIONS, Reading.concession),
    **dict.fromkeys(grammar.WISHES, Reading.wish),
    **dict.fromkeys(grammar.COUNTERFACTUALS, Reading.counterfactual),
    "?": Reading.question,
}


class ContextRules:
    def __init__(self, inventory: Inventory) -> None:
        known = sorted(grammar.KNOWN_TO_RULES, key=lambda word: word in RULES)
        self._words = np.array(["", *known], dtype=object)
        self._first_cue = len(self._words) - len(RULES)
        self._word_ids = np.zeros(len(inventory.hashes), dtype=np.int16)
        self._word_ids[inventory.forms(known)] = np.arange(1, len(self._words))

    def __call__(self, forms: np.ndarray, choice: Choice, orientations: np.ndarray) -> Effects:
        ids = self._word_ids[forms]
        words = self._words[ids].tolist()
        reading = Reading(words, choice, orientations)
        for cue in (ids >= self._first_cue).nonzero()[0].tolist():
            RULES[words[cue]](reading, cue)
        return reading.effects
