"""What kind of question a sentence is, and which of its words say what it asks."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..english import grammar
from ..english.grammar import words as word_set
from .text import GAP, LINE, PARAGRAPH

YES_NO, OPEN, CHOICE, BARE_TAG, FILLER = "yes/no", "open", "choice", "tag", "filler"

BLANKS = frozenset({GAP, LINE, PARAGRAPH})
BREAKS = word_set(", ; : -- ... ( )")
MARKS = BLANKS | BREAKS | word_set("\" ' [ ] * - . ! ? > < / _")
HESITATIONS = word_set("uh uhh um umm uhm er erm ah ahh oh ohh ooh hm hmm mm eh")
LEAD_INS = MARKS | HESITATIONS | word_set(
    "so and but well now then also okay anyway hey yet still plus just"
)  # fmt: skip
AUXILIARIES = word_set(
    "am is are was were do does did have has had can could will would shall should may might must "
    "ca wo sha ai r"
)
QUESTION_WORDS = word_set("what which who whom whose where when why how whats wtf")
SUBJECTS = grammar.SUBJECTS | word_set("you it there")
CONDITIONS = word_set("if when whenever because while whether unless since after before")
AFTER_INCLUSIVE_OR = word_set(
    "not no something anything somewhere someone anyone so what whatever two more less other "
    "otherwise later"
)
BEFORE_INCLUSIVE_OR = CONDITIONS | word_set("any ever anyone anybody anything either who without")
SURELY_OPEN = QUESTION_WORDS - {"when", "where"}
TRAILING = QUESTION_WORDS | word_set("and but")
FINITE = AUXILIARIES | grammar.BE
TOPIC_OPENERS = word_set("the your his her my their its yourself")
LONGEST_FRAGMENT = 7

_AUXILIARY = "|".join(AUXILIARIES)
TAG = re.compile(
    rf"(?:{_AUXILIARY})(?: n't)? (?:i|you|he|she|it|we|they|there)(?: not)?"
    r"|(?:is (?:n't )?that |am i )?(?:right|correct|so)|no|yes|yeah|huh|eh|okay|innit"
    r"|(?:do|would) (?:n't )?you (?:think|say|agree|suppose|reckon|know|remember)"
)
NO_QUESTION = re.compile(
    r"(?:you know(?: what(?: i mean)?)?|(?:you )?see|huh|sorry|pardon(?: me)?|excuse me|hello"
    r"|guess what)$"
)
ASKS_TO_TELL = re.compile(
    r"(?:can|could|would|will) you (?:please |just )?(?:tell|explain|describe|say)(?: to)?"
    r"(?: me| us)? (?:what|which|who|where|when|why|how)\b"
)
SUGGESTION = re.compile(r"(?:how|what) (?:about|if|say|do you say)\b|why (?:not|do n't)\b")


class Question(NamedTuple):
    """The kind of a question, and where in its sentence it lies."""

    kind: str
    start: int = 0
    end: int = 0
    """With `start`: the words that say what is asked, without lead-in or tag."""


def read_question(words: list[str]) -> Question:
    """Classify one sentence."""
    if words[0] in SURELY_OPEN and BREAKS.isdisjoint(words) and words[-1] == "?":
        return Question(OPEN, 0, len(words) - 1)  # the commonest kind in prose, found quickly
    clauses = _clauses(words)
    if not clauses:
        return Question(FILLER)
    last = " ".join(words[slice(*clauses[-1])]) if clauses[-1][1] - clauses[-1][0] < 7 else ""
    if NO_QUESTION.match(last) and (last != "huh" or len(clauses) == 1):
        if len(clauses) == 1 or not any(words[start] in AUXILIARIES for start, _ in clauses):
            return Question(FILLER)
        clauses.pop()
    elif TAG.fullmatch(last):
        if len(clauses) == 1:
            return Question(BARE_TAG, *clauses[0])
        clauses.pop()
    if len(clauses) > 1 and _is_exclamation(words, *clauses[:2]):
        del clauses[0]
    start, end = clauses[0][0], clauses[-1][1]
    kind, is_cut_off = None, False
    for first, after in clauses:
        opening = _opening(words, first, after)
        # A later question replaces an open one, but not an aside: "Who, I ask you, did this?"
        if opening and (kind is None or (kind == OPEN and after - first > 2 and not is_cut_off)):
            is_cut_off = after - first == 1 and words[first] != "what"
            kind, start = opening
        elif opening and opening[0] == YES_NO and words[first + 1] in SUBJECTS:
            start = first  # asked afresh: "Is it, I mean, is it safe?"
    if kind is None:
        kind = OPEN if _asks_for_more(words[start:end]) else YES_NO
    if kind == YES_NO:
        if "or" in words and _offers_choice(words[start - (words[start - 1] == "or") : end]):
            kind = CHOICE
        elif words[start] in ("can", "could", "would", "will"):
            kind = OPEN if ASKS_TO_TELL.match(" ".join(words[start : start + 8])) else kind
    return Question(kind, start, end)


def rules_out_yes(words: list[str]) -> bool:
    """For an open question. "How about Friday?" is one in form, yet a reply can accept it."""
    return words[0] in QUESTION_WORDS and not SUGGESTION.match(" ".join(words[:4]))


def _clauses(words: list[str]) -> list[tuple[int, int]]:
    """The stretches between pauses, without the lead-in words and marks around them."""
    clauses, start = [], 0
    for pause in [i for i, word in enumerate(words) if word in BREAKS] + [len(words)]:
        end = pause
        while end > start and words[end - 1] in MARKS:
            end -= 1
        # A last clause of one word may be a tag: "..., okay?"
        while start < end - (pause == len(words)) and words[start] in LEAD_INS:
            start += 1
        if start < end:
            clauses.append((start, end))
        start = pause + 1
    return clauses


def _is_exclamation(words: list[str], clause: tuple[int, int], following: tuple[int, int]) -> bool:
    """As in "What, you sold it?", and not in "Why, I ask, did you?"."""
    opening = words[following[0]]
    is_lone = words[slice(*clause)] in (["what"], ["why"])
    return is_lone and opening != "i" and (opening in SUBJECTS or opening in AUXILIARIES)


def _opening(words: list[str], start: int, end: int) -> tuple[str, int] | None:
    """The kind of question that a clause opens, if it does, and where."""
    word = words[start]
    following = words[start + 1] if start + 1 < end else ""
    if word in AUXILIARIES and following:
        return YES_NO, start
    if word in QUESTION_WORDS:
        # "When you went, ..." and "What I mean is, ..." only lead up to the question.
        is_lead_up = following in SUBJECTS or (word == "when" and following in grammar.DETERMINERS)
        if not is_lead_up:
            return OPEN, start
    if word in grammar.PREPOSITIONS and following in QUESTION_WORDS:
        return OPEN, start
    for i in [i for i in range(start + 1, end - 1) if words[i] in AUXILIARIES]:
        subject = words[i + 1 + (words[i + 1] == "n't" and i + 2 < end)]
        if subject in SUBJECTS and (words[i - 1] not in SUBJECTS or words[i - 1] == "there"):
            return (YES_NO, i) if QUESTION_WORDS.isdisjoint(words[start + 1 : i]) else (OPEN, start)
    return None


def _asks_for_more(words: list[str]) -> bool:
    """For a question with no inversion: "You paid how much?", "Your name?", "And you?"."""
    if words[0] in QUESTION_WORDS or words[-1] in TRAILING or words[-2:-1] == ["how"]:
        return True
    if any(word in QUESTION_WORDS and before in LEAD_INS for before, word in pairwise(words)):
        return True
    if SUBJECTS.isdisjoint(words) and FINITE.isdisjoint(words):  # no sentence, so a topic
        if len(words) > LONGEST_FRAGMENT:
            return words[0] in TOPIC_OPENERS or words[0] in grammar.PREPOSITIONS
        return words[0] in TOPIC_OPENERS and len(words) <= 3
    return words == ["you"]


def _offers_choice(words: list[str]) -> bool:
    for i, word in enumerate(words):
        if word == "or":
            if i + 1 == len(words):
                return False  # trailing off: "Was it good, or?"
            if words[i + 1] in AUXILIARIES or i == 0:
                return True
            if words[i + 1] not in AFTER_INCLUSIVE_OR and BEFORE_INCLUSIVE_OR.isdisjoint(words[:i]):
                return True
    return False
