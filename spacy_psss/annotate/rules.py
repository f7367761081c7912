"""What the words around a word do to it: negation, degree, contrast and wishes.

Each rule starts at a cue word and looks a bounded way around it.
"""

from collections.abc import Callable

import numpy as np

from ..english import grammar
from ..wordnet.inventory import ADJECTIVE, ADVERB, NOUN, VERB, Inventory
from . import negation
from .passage import CLAUSE_ENDS, FEELING, FULL_EMPHASIS, Passage, end_mark

STRONG_PRAISE = 0.55
BEFORE_CONTRAST, AFTER_CONTRAST, ASIDE, IMAGINED = 50, 150, 50, 30
BEFORE_MODIFIED = frozenset({"a", "an", "-", grammar.INSIDE_PHRASE})
GRADES_VERBS = grammar.words("really so truly highly greatly much definitely") | {
    word for word, degree in grammar.DEGREES.items() if degree < 1 or word.endswith("ly")
}
GRADES_MODIFIERS_ONLY = grammar.words("pretty real way far bit tad super bloody mighty")
BEFORE_FILLER = CLAUSE_ENDS | {"oh", "and"}
AFTER_FILLER = CLAUSE_ENDS | grammar.PRONOUNS | grammar.DETERMINERS


def degree(text: Passage, i: int) -> None:
    words, classes = text.words, text.classes
    word, target = words[i], i + 1
    if word in GRADES_MODIFIERS_ONLY and classes[target] not in (ADJECTIVE, ADVERB):
        if word == "far":
            negation.negating_word(text, i)
        return
    while words[target] in BEFORE_MODIFIED and target < i + 4:
        target += 1
    word_class = classes[target]
    if (
        words[target] in grammar.DEGREES
        and word_class not in (NOUN, ADJECTIVE)
        and words[target + 1] not in CLAUSE_ENDS
    ):
        text.spent.append(i)  # "so very good": the last adverb of a row applies
    elif text.is_scorable[target] and (
        word_class in (ADJECTIVE, ADVERB)
        or (
            abs(text.orientations[target]) >= FEELING
            and (word_class != VERB or word in GRADES_VERBS)
        )
    ):
        text.spent.append(i)
        text.adverbs[target] = i
        is_excess = word == "too" and target == i + 1 and target not in text.negators
        if is_excess and -FEELING < text.orientations[target] < STRONG_PRAISE:
            text.complaints.add(target)


def filler(text: Passage, i: int) -> None:
    """As in "Well, it broke"."""
    if text.words[i - 1] in BEFORE_FILLER and text.words[i + 1] in AFTER_FILLER:
        text.spent.append(i)


def contrast(text: Passage, i: int) -> None:
    if text.words[i - 1] not in ("nothing", "anything", "all"):
        text.emphasis[text.sentence_start(i) : i] = BEFORE_CONTRAST
        text.emphasis[i : text.sentence_end(i)] = AFTER_CONTRAST


def concession(text: Passage, i: int) -> None:
    text.emphasis[i : text.clause_end(i)] = ASIDE


def wish(text: Passage, i: int) -> None:
    if i not in text.negators:
        text.emphasis[i + 1 : text.clause_end(i)] = IMAGINED


def counterfactual(text: Passage, i: int) -> None:
    words = text.words
    if words[i + 1] in grammar.HAVE or words[i + 1] == "be":
        end = text.clause_end(i)
        text.emphasis[i + 1 : end] = IMAGINED
        if "better" in words[i + 2 : min(end, i + 7)]:
            better = words.index("better", i + 2)
            text.complaints.add(better)
            text.emphasis[better] = FULL_EMPHASIS


def question(text: Passage, i: int) -> None:
    text.emphasis[text.sentence_start(i) : i] = IMAGINED


RULES: dict[str, Callable[[Passage, int], None]] = {
    **dict.fromkeys(grammar.NEGATORS, negation.negator),
    **dict.fromkeys(grammar.NEGATING_PAIRS, negation.negating_word),
    **dict.fromkeys(grammar.STOPPINGS, negation.stopping),
    **dict.fromkeys(grammar.DIMINISHERS, negation.diminisher),
    **dict.fromkeys(grammar.DEGREES, degree),
    **dict.fromkeys(grammar.CONTRASTS, contrast),
    **dict.fromkeys(grammar.CONCESSIONS, concession),
    **dict.fromkeys(grammar.WISHES, wish),
    **dict.fromkeys(grammar.COUNTERFACTUALS, counterfactual),
    "free": negation.freedom,
    "well": filler,
    "?": question,
}


class ContextRules:
    """Runs each rule at its cue words."""

    def __init__(self, inventory: Inventory) -> None:
        known = [*sorted(grammar.KNOWN_TO_RULES - RULES.keys()), *RULES]
        self._words = np.array(["", *known], dtype=object)
        self._ends = np.array([end_mark(word) for word in self._words], dtype=np.uint8)
        self._first_cue = len(self._words) - len(RULES)
        self._word_ids = np.zeros(len(inventory.hashes), dtype=np.int16)
        self._word_ids[inventory.required_forms(known)] = np.arange(1, len(self._words))

    def __call__(
        self,
        forms: np.ndarray,
        classes: np.ndarray,
        is_scorable: np.ndarray,
        orientations: np.ndarray,
    ) -> Passage:
        ids = self._word_ids.take(forms)
        words = self._words.take(ids).tolist()
        text = Passage(words, self._ends.take(ids).tobytes(), classes, is_scorable, orientations)
        for cue in (ids >= self._first_cue).nonzero()[0].tolist():
            RULES[words[cue]](text, cue)
        return text
