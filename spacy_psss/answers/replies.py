"""Replies that say yes, no or "I won't say" in so many words, or by a sign or command."""

import re
from typing import NamedTuple

from ..english.grammar import words as word_set
from .questions import HESITATIONS, MARKS
from .verdicts import NO, UNCERTAIN, YES

FILLERS = MARKS | HESITATIONS | word_set("well actually honestly frankly gosh gee wow and")
BEFORE_COMMA = word_set("you_know i_mean you_see look listen now so like boy man")
SPOKEN = {
    **dict.fromkeys(word_set("uh-huh um-hum um-hmm uh-hmm mm-hmm mm-hm"), YES),
    **dict.fromkeys(word_set("uh-uh huh-uh nuh-uh mm-mm"), NO),
}
SIGNS = {
    **dict.fromkeys(word_set("y k kk +1 👍 👌 🆗 🙆 🤝 ✅ ✔ ✓ ☑ 💯 🟢"), YES),
    **dict.fromkeys(word_set("n -1 👎 🙅 ❌ ❎ ✖ ✗ ✘ 🚫 ⛔ 🛑 ✋ 🔴"), NO),
}
HALTS = word_set("stop stopall cancel abort quit exit end halt unsubscribe decline reject deny")
AROUND_HALT = FILLERS | word_set("please pls just it that this all everything now thanks")
OPENING_WORDS = 10

# The patterns read words with single spaces between them.
_STOP = r"(?= [^\w\s'-]| --| ?$| \n| but\b| though\b)"
_AFTER_NO = "i|we|it|he|she|they|there|that|you|no|not|sir|ma'am|thanks|thank|because|never"
_YES = r"(?:yess?|yeahh?|yea|yep|yup|yah|aye|mhmm?)\b"
SAYS_YES = re.compile(rf"{_YES}(?! (?:and|or|/) no\b| \?)")
SAYS_NO = re.compile(
    rf"(?:nope|nah|naw)\b|noo?(?:{_STOP}|(?= (?:{_AFTER_NO})\b))|yeah (?:, )?no(?= [,.!]|$)"
    rf"|{_YES}(?: \W+)* (?:wait|actually|sorry|i mean)(?: \W+)* no{_STOP}"
)
DECLINES = re.compile(
    r"(?:i )?(?:'d |would )?(?:(?:rather|sooner|prefer|choose) (?:to )?not|decline|refuse) (?:to )?"
    rf"(say|answer|tell|comment|discuss|disclose|share|respond)(?: (?:on )?(?:that|it|you))?{_STOP}"
)
STALLING = re.compile(
    r"(?:(?:that|it) (?:'s|is) )?(?:an? )?(?!no |without )"
    r"(?:\w+ ){1,2}question(?: , \w+)? [.,!](?= \w)"
)
"""As in "That's a good question, Tom.", whose praise is not for what was asked about."""
CONDITION = re.compile(
    r"[^.!?]*?\b(?:(?<!even )(?<!as )(?<!sure )(?<!know )"
    r"if(?! you (?:ask|must|will|like|want|know)| anything| not)"
    r"|(?:as|so) long as|provided"
    r"|providing|on condition|unless|assuming)\b"
)


class Statement(NamedTuple):
    """An answer that is said outright, in the first `length` tokens of a reply."""

    answer: str
    length: int


def substance(words: list[str]) -> int:
    """Where the reply starts, after its fillers: "Well, uh, you know, ..."."""
    i = 0
    while i < len(words):
        if words[i] in FILLERS:
            if words[i] in HESITATIONS and "".join(words[i : i + 3]) in SPOKEN:
                break
            i += 1
        elif words[i + 1 : i + 2] == [","] and words[i] in BEFORE_COMMA:
            i += 2
        elif words[i + 2 : i + 3] == [","] and f"{words[i]} {words[i + 1]}" in BEFORE_COMMA:
            i += 3
        elif "question" in words[i : i + 7] and (
            praise := STALLING.match(" ".join(words[i : i + 12]))
        ):
            i += len(praise[0].split())
        else:
            break
    return i


def states_condition(reply: list[str]) -> bool:
    """Whether the first sentence has an "if", an "as long as" or the like."""
    return bool(CONDITION.match(" ".join(reply)))


def plain_statement(question: list[str], reply: list[str]) -> Statement | None:
    """The answer that a reply opens with. Its fillers are already gone."""
    if not reply:
        return None
    if spoken := SPOKEN.get("".join(reply[:3])):
        return Statement(spoken, len(reply[:3]))
    if sign := SIGNS.get(reply[0].removesuffix(".")):
        if any(SIGNS.get(word, sign) != sign for word in reply):
            return Statement(UNCERTAIN, len(reply))  # "y/n"
        is_initial = reply[0].isascii() and reply[1:] and reply[1] not in AROUND_HALT - {"/", "-"}
        return None if is_initial else Statement(sign, 1)  # "n/a", "N Street"
    if (AROUND_HALT | HALTS).issuperset(reply) and (halts := HALTS.intersection(reply)):
        # "Cancel" accepts "Cancel the order?", but whether "stop" does is for the model to say.
        if HALTS.isdisjoint(question):
            return Statement(NO, len(reply))
        return Statement(YES, len(reply)) if halts.issubset(question) else None
    opening = " ".join(reply[:OPENING_WORDS])
    if (match := DECLINES.match(opening)) and match[1] not in question and "but" not in reply:
        return Statement(UNCERTAIN, len(match[0].split()))
    for answer, pattern in ((NO, SAYS_NO), (YES, SAYS_YES)):
        if match := pattern.match(opening):
            return Statement(answer, len(match[0].split()))
    return None
