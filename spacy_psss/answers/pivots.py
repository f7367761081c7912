"""The words of a question and of a reply that carry their point, most often adjectives."""

from typing import NamedTuple

from ..english import grammar
from ..english.grammar import words as word_set
from ..wordnet.inventory import ADJECTIVE, NAME, NOUN, PARTS_OF_SPEECH, VERB, load_inventory
from .questions import MARKS
from .text import BatchText, Utterance

BACKGROUND, MODIFIER, PREDICATE = range(3)
"""The roles of "a love", "a great idea" and "it was clean"."""
FELT_THOUSANDTHS = 300
"""In thousandths: the orientation that lets a noun, verb or adverb be a pivot."""
MOST_PIVOTS = 6
LONGEST_PHRASE = 6

NO_QUALITY = word_set(
    "other last next first second own many much more most few several such only whole very "
    "particular entire former latter able due else all any some going kind sort a like "
    "one two three four five six seven eight nine ten twenty hundred thousand million third "
    "looking wanting trying getting made based supposed called meant"
)
LINKING = grammar.BE | word_set(
    "seem seems seemed look looks looked sound sounds sounded feel feels felt become became get "
    "gets getting got gotten"
)
PLAIN_SUBJECTS = grammar.SUBJECTS | word_set("it that this you")
ASIDES = word_set("today tonight yesterday tomorrow now right overall enough though sir")
AFTER_PREDICATE = (
    MARKS | ASIDES | (grammar.PREPOSITIONS - {"up", "out", "off"}) | word_set("and but that")
)
ATTITUDES = word_set(
    "like likes liked love loves loved enjoy enjoys enjoyed adore adores adored hate hates hated "
    "dislike dislikes disliked detest detests detested loathe loathes loathed despise despises "
    "despised"
)
REPORTING = grammar.OPINION_VERBS | word_set("saying mean true")


class Pivot(NamedTuple):
    """A word or phrase that carries the point, and how it is used."""

    position: int
    word: str
    word_class: int
    role: int
    is_negated: bool


def find_pivots(text: BatchText, passage: Utterance, *, is_question: bool = False) -> list[Pivot]:
    start, words = passage
    end, sizes = start + len(words), load_inventory().sizes.data
    classes, forms = text.classes[start:end].tolist(), text.forms[start:end].tolist()
    is_scored, pivots = text.is_scored[start:end].tolist(), []
    for i in [i for i, word in enumerate(words) if is_scored[i] or word == "same"]:
        word, word_class, position = words[i], classes[i], start + i
        if word in ATTITUDES and word_class != ADJECTIVE:
            role = PREDICATE if word_class == VERB else BACKGROUND
        elif word_class == ADJECTIVE or (
            sizes[forms[i] * PARTS_OF_SPEECH + ADJECTIVE] and _stands_as_predicate(words, i)
        ):
            after = text.phrase_end(position) - start
            if after == i + 1 and _is_no_quality(words, i):
                continue
            word_class, role = ADJECTIVE, _adjective_role(words, classes, after)
        elif abs(text.own_orientations[position]) >= FELT_THOUSANDTHS:
            role = MODIFIER
        else:
            continue
        if (phrase_end := text.phrase_end(position)) > position + 1:
            word = " ".join(text.as_typed(position, phrase_end).lower().split())
        negator = text.negators[position]
        if is_question:  # "Isn't it good?" asks whether it is; "Do you think it isn't?" does not.
            is_negated = bool(negator) and not REPORTING.isdisjoint(words[: max(i + negator, 0)])
        else:
            is_negated = bool(negator) != ("wish" in words[max(i - LONGEST_PHRASE, 0) : i])
        pivots.append(Pivot(position, word, word_class, role, is_negated))
        if len(pivots) == MOST_PIVOTS:
            break
    return pivots


def question_pivot(text: BatchText, question: Utterance) -> Pivot | None:
    """What is asked about: the first adjective that is said of something, if there is one."""
    pivots = [pivot for pivot in find_pivots(text, question, is_question=True) if pivot.role]
    return max(pivots, key=lambda pivot: (pivot.role, pivot.word_class == ADJECTIVE), default=None)


def _stands_as_predicate(words: list[str], i: int) -> bool:
    """Where only an adjective fits, whatever class was chosen: "It's packed.", "Good?"."""
    if i + 1 < len(words) and words[i + 1] not in AFTER_PREDICATE:
        return False
    if not i:
        return True
    if words[i].endswith("ing") and i + 1 < len(words) and words[i + 1] not in MARKS:
        return False  # "is moving to"
    before = words[i - 1]
    if before in PLAIN_SUBJECTS or before in ("not", "n't") or before in grammar.DEGREES:
        return not LINKING.isdisjoint(words[max(i - 3, 0) : i])
    return before in LINKING or words[i] == "same"


def _is_no_quality(words: list[str], i: int) -> bool:
    """A word that only counts or points: "the other one"."""
    if words[i][0].isdigit():
        return True
    return words[i] in NO_QUALITY and (words[i] != "kind" or words[i + 1 : i + 2] == ["of"])


def _adjective_role(words: list[str], classes: list[int], after: int) -> int:
    head, last = after, min(len(words) - 1, after + LONGEST_PHRASE)
    while head < last and (classes[head] == ADJECTIVE or words[head] == "-"):
        head += 1
    has_head = head < len(words) and (classes[head] in (NOUN, NAME) or words[head] == "one")
    return MODIFIER if has_head else PREDICATE
