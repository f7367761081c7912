"""Replies that say yes, no or "I don't know" in so many words."""

import re
from typing import NamedTuple

from ..grammar import words as word_set
from .exchanges import NO, UNCERTAIN, YES
from .questions import HESITATIONS, MARKS

FILLERS = MARKS | HESITATIONS | word_set("well actually honestly frankly gosh gee wow and")
FILLER_PAIRS = {("you", "know"), ("i", "mean"), ("let", "'s"), ("'s", "see")}
SPOKEN = {
    ("uh", "huh"): "yes", ("um", "hum"): "yes", ("mm", "hmm"): "yes", ("mm", "hm"): "yes",
    ("uh", "uh"): "no", ("huh", "uh"): "no", ("nuh", "uh"): "no", ("mm", "mm"): "no",
}  # fmt: skip

_STOP = r"(?= [^\w\s'-]| --| ?$| \n| but\b| though\b)"
_SUBJECT = "(?:i|we|it|he|she|they|there|that|you)"
_SURELY = "(?:absolutely|definitely|certainly|of course|surely|obviously|totally|indeed)"
_MAYBE = "(?:probably|apparently|presumably|hopefully|likely|most likely)"
_THINK = "(?:think|believe|guess|suppose|hope|expect|imagine|reckon|say)"
_AUXILIARY = "(?:am|is|are|was|were|do|does|did|have|has|had|can|could|will|would|should)"
OPENINGS = [
    (YES, True, rf"(?:no (?:problem|worries|doubt|question)|not a problem)(?: at all| about (?:it|that))?{_STOP}"),
    (UNCERTAIN, False, r"yes and no\b|(?:maybe|perhaps) , (?:maybe|perhaps) not\b|no comment\b"),
    (NO, True, r"(?:yeah|yes) (?:, )?no(?= [,.!]|$)"),
    (YES, True, r"(?:(?:hell|heck|god|why) (?:, )?)?(?:yess?|yeahh?|yea|yep|yup|yah|aye|mhm|affirmative)\b"),
    (NO, True, rf"(?:(?:hell|heck|god|goodness|heavens|sadly|unfortunately) (?:, )?)?(?:nope|nah|naw|noo?(?:{_STOP}|(?= (?:{_SUBJECT}|no|not|sir|ma'am|thanks|thank|because|never)\b)))"),
    (NO, True, rf"(?:{_SURELY} not|not (?:at all|in the least|a bit|a chance)|no (?:way|chance)|never|by no means|far from it){_STOP}"),
    (NO, False, rf"(?:{_MAYBE} not|not (?:really|yet|exactly|quite|particularly|necessarily)|hardly|i doubt (?:it|that)|i (?:do|would) n't (?:really )?{_THINK} so|(?:i (?:'m |am )?)?(?:afraid|{_THINK}) not){_STOP}"),
    (YES, True, rf"(?:(?:most )?{_SURELY}|sure(?: thing)?|for sure|you bet|exactly|precisely|naturally|very much so|by all means|without (?:a )?(?:doubt|question)|(?:that (?:'s|is) )?correct){_STOP}|of course {_SUBJECT}\b"),
    (YES, False, rf"(?:{_MAYBE}|(?:i (?:'d |would |'m |am )?)?(?:afraid|{_THINK}) so|pretty much|more or less|why not){_STOP}"),
]  # fmt: skip
OPENING = re.compile("|".join(f"({pattern})" for _, _, pattern in OPENINGS))
IGNORANCE = re.compile(
    r"(?:i (?:'m |am |have |'ve (?:got )?)?|it (?:'s|is) |that (?:'s|is) )?"
    r"(?:really |honestly |just |still |absolutely )?"
    r"(?:no (?:idea|clue)|(?:do n't|do not) (?:really )?(?:know|remember|recall)|dunno|idk"
    r"|(?:do )?n't (?:have )?(?:a clue|any idea)|not (?:really |quite |entirely |too |so )?(?:sure|certain)"
    r"|unsure|(?:ca|could) n't (?:really )?(?:say|tell(?: you)?|remember|recall)|would n't know"
    r"|(?:hard|difficult|too (?:early|soon)) to (?:say|tell|know)|who knows|beats me|maybe|perhaps"
    r"|possibly|(?:it |that )?(?:all )?depends|we (?:'ll|will|shall) (?:have to )?(?:wait and )?see"
    r"|time will tell|(?:it |that )?remains to be seen|why do you ask|what do you mean"
    r"|how (?:should|would) i know)"
    r"(?: yet| really| for sure| honestly| either way| at (?:all|this point))?"
    r"(?:(?: ,)? (?:to be honest|sorry|really|honestly))?[ .!?\n\"]*$"
)
OPENING_WORDS = 14


class Statement(NamedTuple):
    answer: str
    is_strong: bool
    start: int
    end: int


def substance(words: list[str]) -> int:
    """Where the reply starts, after its fillers: "Well, uh, you know, ..."."""
    i = 0
    while i < len(words):
        if words[i] in FILLERS:
            if words[i + 1 : i + 2] == ["-"] and (words[i], *words[i + 2 : i + 3]) in SPOKEN:
                break
            i += 1
        elif tuple(words[i : i + 2]) in FILLER_PAIRS and words[i + 2 : i + 3] == [","]:
            i += 2
        else:
            break
    return i


def plain_statement(words: list[str], start: int) -> Statement | None:
    """The answer that a reply gives outright, from `start` on."""
    opening = " ".join(words[start : start + OPENING_WORDS])
    if spoken := SPOKEN.get(tuple(words[start : start + 3 : 2])):
        return Statement(spoken, False, start, start + 3) if words[start + 1] == "-" else None
    if match := OPENING.match(opening):
        answer, is_strong, _ = OPENINGS[(match.lastindex or 1) - 1]
        return Statement(answer, is_strong, start, start + len(match[0].split()))
    if len(words) - start <= OPENING_WORDS and (match := IGNORANCE.match(opening)):
        return Statement(UNCERTAIN, False, start, start + len(match[0].rstrip(' .!?\n"').split()))
    return None
