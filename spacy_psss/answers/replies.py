"""Replies that say yes, no or "I don't know" in so many words."""

import re
from typing import NamedTuple

from ..english import grammar
from ..english.grammar import words as word_set
from .questions import HESITATIONS, MARKS
from .verdicts import NO, UNCERTAIN, YES

FILLERS = MARKS | HESITATIONS | word_set("well actually honestly frankly gosh gee wow and")
BEFORE_COMMA = word_set("you_know i_mean you_see look listen now so like boy man")
SPOKEN = {
    **dict.fromkeys(word_set("uh-huh um-hum mm-hmm mm-hm 👍"), YES),
    **dict.fromkeys(word_set("uh-uh huh-uh nuh-uh mm-mm 👎"), NO),
}
OPENING_WORDS = 14

# The patterns read words with single spaces between them.
_STOP = r"(?= [^\w\s'-]| --| ?$| \n| but\b| though\b)"
_SUBJECT = "(?:i|we|it|he|she|they|there|that|you)"
_OATH = "(?:(?:hell|heck|god|goodness|heavens|why|sadly|unfortunately|luckily) (?:, )?)?"
_SURELY = "(?:absolutely|definitely|certainly|of course|surely|obviously|totally|indeed)"
_LIKELY = "(?:probably|apparently|presumably|hopefully|likely|most likely)"
_THINK = "(?:think|believe|guess|suppose|hope|expect|imagine|reckon|say)"
_I_THINK = f"(?:i (?:'d |would |'m |am )?)?(?:afraid|{_THINK})"
_TROUBLE = "(?:problem|worries|doubt|question|trouble)"
STALLING = re.compile(
    r"(?:(?:that|it) (?:'s|is) )?(?:an? )?(?!no |without )"
    r"(?:\w+ ){1,2}question(?: , \w+)? [.,!](?= \w)"
)
"""As in "That's a good question, Tom.", whose praise is not for what was asked about."""
NO_TROUBLE = re.compile(rf"(?:no|not a) ({_TROUBLE})(?: at all| about (?:it|that))?{_STOP}")
OPENINGS = [
    (UNCERTAIN, False, r"yes and no\b|maybe , maybe not\b|no comment\b"),
    (NO, True, r"yeah (?:, )?no(?= [,.!]|$)"),
    (YES, True, rf"{_OATH}(?:yess?|yeahh?|yea|yep|yup|yah|aye|mhm|affirmative)\b"),
    (NO, True, rf"{_OATH}(?:(?:nope|nah|naw)\b|noo?{_STOP})"),
    (NO, True, rf"no(?= (?:{_SUBJECT}|no|not|sir|ma'am|thanks|thank|because|never)\b)"),
    (NO, True, rf"(?:{_SURELY} not|not (?:at all|in the least|a bit|a chance)){_STOP}"),
    (NO, True, rf"(?:no (?:way|chance)|never|by no means|far from it){_STOP}"),
    (NO, False, rf"(?:{_LIKELY} not|{_I_THINK} not|hardly|i doubt (?:it|that)){_STOP}"),
    (NO, False, rf"not (?:really|yet|exactly|quite|particularly|necessarily){_STOP}"),
    (NO, False, rf"i (?:do|would) n't (?:really )?{_THINK} so{_STOP}"),
    (YES, True, rf"(?:most )?{_SURELY}{_STOP}|of course(?= {_SUBJECT} (?!\S+ (?:n't|not)))"),
    (YES, True, rf"(?:sure(?: thing)?|for sure|you bet|exactly|precisely|naturally){_STOP}"),
    (YES, True, rf"(?:very much so|by all means|without (?:a )?(?:doubt|question)){_STOP}"),
    (YES, True, r"(?:i )?(?:could|ca) (?:n't|not) agree (?:with \w+ )?more\b"),
    (YES, False, rf"(?:{_LIKELY}|{_I_THINK} so|pretty much|more or less|why not){_STOP}"),
]
CONFIRMATION = re.compile(
    r"(?:that (?:'s|is)|you (?:'re|are)) (n't |not )?"
    rf"(?:\w+ly |quite )?(?:right|correct|true){_STOP}"
)
OPENING = re.compile("|".join(f"({pattern})" for _, _, pattern in OPENINGS))
ECHO = re.compile(
    rf"(?:{_I_THINK} )?{_SUBJECT} (?:(?:{_SURELY}|sure|really) )?([\w']+)( n't| not)?"
    r"(?= [.!\n]| ?$|(?: ,)? (?:but|though|yes|no|actually|indeed|i 'm afraid)\b)"
)
"""A reply that repeats the question's verb: "She isn't."."""
VERB_FAMILIES = {
    verb: family
    for family in (
        grammar.BE, grammar.HAVE, word_set("do does"), word_set("did"), word_set("can ca could"),
        word_set("will wo 'll would"), word_set("should"),
    )
    for verb in family
}  # fmt: skip
HEDGE = re.compile(
    r"(?:(?:i|we) (?:'m |am |'re |have |'ve (?:got )?)?|(?:it|that) (?:'s|is) )?"
    r"(?:really |honestly |just |still |absolutely )?"
    r"(?:no (?:idea|clue)|do (?:n't|not) (?:really )?(?:know|remember|recall)|dunno|idk|unsure"
    r"|(?:do )?n't (?:have )?(?:a clue|any idea)|(?:n't|not) (?:decided|made up my mind)|undecided"
    r"|not (?:really |quite |entirely |too |so )?(?:sure|certain)|would n't know|unclear"
    r"|(?:ca|can|could) (?:n't|not) (?:really )?(?:say|tell(?: you)?|remember|recall|comment)"
    r"|(?:hard|difficult|too (?:early|soon)) to (?:say|tell|know)|who knows|beats me|maybe|perhaps"
    r"|possibly|(?:it |that )?(?:all )?depends|(?:'ll|will|shall) (?:have to )?(?:wait and )?see"
    r"|time will tell|(?:it |that )?remains to be seen|why do you ask|what do you mean"
    r"|(?:you (?:'d|'ll|would|will) )have to ask \w+"
    r"|(?:an? )?(?:good|tough) question|how (?:should|would) i know"
    r"|your guess is as good as mine|let me (?:check|think|ask))"
    r"(?: yet| really| for sure| either way| at all| at this point)?"
    r"(?:(?: much)?(?: on| about)? (?:that|it))?"
    rf"(?:{_STOP}|(?= (if|whether) ))"
)
CONDITION = re.compile(
    r"[^.!?]*?\b(?:(?<!even )(?<!as )(?<!sure )(?<!know )"
    r"if(?! you (?:ask|must|will|like|want|know)| anything| not)"
    r"|(?:as|so) long as|provided"
    r"|providing|on condition|unless|assuming)\b"
)
CONDITION_WORDS = word_set("if long provided providing condition unless assuming")
FALSEHOOD = word_set("wrong false untrue incorrect mistaken inaccurate lie")
AFTERTHOUGHTS = FILLERS | word_set("to be honest sorry really i 'm am afraid either")


class Statement(NamedTuple):
    answer: str
    is_strong: bool
    length: int
    """In tokens."""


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
    return not CONDITION_WORDS.isdisjoint(reply) and bool(CONDITION.match(" ".join(reply)))


def plain_statement(question: list[str], reply: list[str]) -> Statement | None:
    """The answer that a reply opens with. Its fillers are already gone."""
    if spoken := SPOKEN.get("".join(reply[:3])):
        return Statement(spoken, False, len(reply[:3]))
    opening = " ".join(reply[:OPENING_WORDS])
    if match := NO_TROUBLE.match(opening):
        is_literal = match[1] in question or "mind" in question
        answer, is_strong = NO if is_literal else YES, True
    elif match := OPENING.match(opening):
        answer, is_strong, _ = OPENINGS[(match.lastindex or 1) - 1]
    elif (match := CONFIRMATION.match(opening)) and FALSEHOOD.isdisjoint(question):
        answer, is_strong = NO if match[1] else YES, True
    elif (match := ECHO.match(opening)) and _repeats_verb(question, match[1]):
        answer, is_strong = NO if match[2] else YES, match[0].count(" ") < 3
    elif match := HEDGE.match(opening):
        length = len(match[0].split())
        is_all = AFTERTHOUGHTS.issuperset(reply[length:]) or (match[1] and "but" not in reply)
        return Statement(UNCERTAIN, bool(is_all), length)
    else:
        return None
    return Statement(answer, is_strong, len(match[0].split()))


def _repeats_verb(question: list[str], verb: str) -> bool:
    """ "I will" is no yes to "Did you lock up?"."""
    return not VERB_FAMILIES.get(verb, frozenset()).isdisjoint(question)
