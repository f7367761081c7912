"""The words of a question and of a reply that carry their point, most often adjectives."""

from typing import NamedTuple

from .. import grammar
from ..grammar import words as word_set
from ..inventory import ADJECTIVE, ADVERB, NAME, NOUN, VERB
from .questions import CONDITIONS
from .text import Text

BACKGROUND, MODIFIER, PREDICATE = range(3)
"""The roles of "the old hotel", "a great idea" and "it was clean"."""
FEELING = 300
"""In thousandths: the orientation that lets a noun, verb or adverb be a pivot."""

NO_QUALITY = word_set(
    "other same last next first second own many much more most few several such only whole very "
    "certain particular entire former latter able due else all any some little going"
)
DEFINITE = word_set("the this that these those my your his her its our their")
LINKING = grammar.BE | word_set(
    "seem seems seemed look looks looked sound sounds sounded feel feels felt become became"
)
BEFORE_ADJECTIVE = grammar.DEGREES.keys() | word_set(", - and just not n't")
INDEFINITE = word_set("a an some any no")
NOT_HEADS = word_set(
    "today tonight yesterday tomorrow now right overall enough though sir man thing things"
) - {"thing", "things"}
ATTITUDES = word_set(
    "like likes liked love loves loved enjoy enjoys enjoyed adore adores adored hate hates hated "
    "dislike dislikes disliked detest detests detested loathe loathes loathed despise despises "
    "despised"
)


class Pivot(NamedTuple):
    position: int
    word: str
    word_class: int
    role: int
    sense: int
    is_negated: bool


def find_pivots(text: Text, start: int, words: list[str], *, is_question: bool) -> list[Pivot]:
    """Every candidate among the words, which begin at the position `start`."""
    end = start + len(words)
    classes = text.classes[start:end].tolist()
    pivots = []
    for i, is_scored in enumerate(text.is_scored[start:end].tolist()):
        if not is_scored:
            continue
        word_class, position = classes[i], start + i
        if word_class == ADJECTIVE:
            if words[i] in NO_QUALITY:
                continue
            role = _adjective_role(words, classes, i)
        elif words[i] in ATTITUDES:
            role = PREDICATE if word_class == VERB else BACKGROUND
        elif abs(text.own_orientation(position)) >= FEELING:
            role = _other_role(words, classes, i)
        else:
            continue
        negator = text.negators[position]
        is_negated = negator != 0 and (not is_question or _is_embedded(words, i + negator))
        pivots.append(
            Pivot(position, words[i], word_class, role, text.senses[position], is_negated)
        )
    return pivots


def question_pivot(pivots: list[Pivot], start: int, words: list[str]) -> Pivot | None:
    """What is asked about: the first adjective that is said of something, else the next best."""
    aside = next((i for i, word in enumerate(words) if word in CONDITIONS and i > 1), len(words))
    main = [pivot for pivot in pivots if pivot.role and pivot.position < start + aside]
    return max(main, key=lambda p: (p.word_class == ADJECTIVE, p.role), default=None)


def _adjective_role(words: list[str], classes: list[int], i: int) -> int:
    head = i + 1
    while head < len(words) - 1 and (classes[head] == ADJECTIVE or words[head] == "-"):
        head += 1
    has_head = head < len(words) and classes[head] in (NOUN, NAME) and words[head] not in NOT_HEADS
    first = _phrase_start(words, classes, i)
    before = words[first - 1] if first else ""
    if not has_head and before != "the":
        return PREDICATE
    if before in DEFINITE:
        # "Is that good news?" and "it's the best film" predicate; "is the old hotel" does not.
        is_complement = first > 1 and words[first - 2] in LINKING and (
            before in ("that", "this") or first > 2
        )  # fmt: skip
        is_complement |= first > 2 and words[first - 2] in ("it", "that", "this", "he", "she")
        return MODIFIER if is_complement else BACKGROUND
    outer = first - 1 - (before in INDEFINITE)
    return BACKGROUND if outer >= 0 and words[outer] in grammar.PREPOSITIONS else MODIFIER


def _other_role(words: list[str], classes: list[int], i: int) -> int:
    if classes[i] in (VERB, ADVERB):
        return BACKGROUND if words[i] in grammar.DEGREES or words[i] == "well" else MODIFIER
    first = _phrase_start(words, classes, i)
    first -= first > 0 and words[first - 1] in INDEFINITE
    is_complement = not first or not LINKING.isdisjoint(words[max(first - 3, 0) : first])
    return MODIFIER if is_complement and words[first - 1] not in DEFINITE else BACKGROUND


def _phrase_start(words: list[str], classes: list[int], i: int) -> int:
    while i and (classes[i - 1] in (ADJECTIVE, ADVERB) or words[i - 1] in BEFORE_ADJECTIVE):
        i -= 1
    return i


def _is_embedded(words: list[str], negator: int) -> bool:
    """ "Isn't it good?" asks whether it is good; "Do you think it isn't good?" does not."""
    return negator > 0 and any(
        word in grammar.OPINION_VERBS or word in ("saying", "mean", "true")
        for word in words[:negator]
    )
