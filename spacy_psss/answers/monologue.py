"""Questions in prose that the writer goes on from, so that what follows is no reply."""

import re

# The patterns read words with single spaces between them.
RHETORICAL = re.compile(
    r"(?:(?:can|could|would|do) you (?:\w+ly |even |just )?(?:believe (?:it|this|that|how|what"
    r"|they|he|she)\b|imagine\b)|(?:are|r) you (?:\w+ )?(?:kidding|joking|serious|for real)\b"
    r"|is it (?:just me|any wonder|too much to ask|really (?:so|that) hard)|am i the only\b"
    r"|(?:did|have) i (?:mention|forget to)|(?:need|must|should|do) i (?:\w+ ){0,3}(?:say more"
    r"|go on)|(?:does (?:this|that) )?sounds? familiar$|do i (?:really )?look (?:like|stupid)"
    r"|(?:can|could) (?:\w+ ){1,3}any (?:worse|more|\w+er)\b|is this (?:a|some kind of) joke"
    r"|would n't you know|(?:(?:do )?you )?(?:want to|wanna) know (?:what|why|how|something)\b"
    r"|(?:really|seriously|coincidence|get it|(?:see|know) what i mean)$)"
)
REQUEST = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you(?! like)|someone|somebody|anyone)|could (?:i|we)"
    r"|possible|any chance|please)\b"
)
_FAREWELL = (
    r"(?:(?:many |with )?thanks|thank you|cheers|sincerely|yours|best|thx|ty"
    r"|(?:best|kind|warm) (?:regards|wishes)|regards)"
)
SIGN_OFF = re.compile(
    rf"{_FAREWELL}(?: (?:in advance|so much|very much|a lot|again|sincerely|truly|faithfully"
    r"|for your (?:help|time)))?(?: [,.!\n-]|$)"
)
GREETING = re.compile(r"(?:dear|hi|hello|hey|good (?:morning|afternoon|evening))\b")
SIGNATURE = re.compile(rf"[.?!\n] {SIGN_OFF.pattern}\s*(?:\S+\s*){{0,4}}$")
ENDING_WORDS = 14


def is_letter(opening: list[str], ending: list[str]) -> bool:
    """Whether a text opens with a greeting, and is signed."""
    return bool(GREETING.match(" ".join(opening)) and SIGNATURE.search(" ".join(ending)))


def is_rhetorical(question: list[str]) -> bool:
    return bool(RHETORICAL.match(" ".join(question[:8])))


def is_unanswered_request(question: list[str], following: list[str], is_run_on: bool) -> bool:
    """`is_run_on`: no line break or quote stands between the two."""
    if SIGN_OFF.match(" ".join(following[:6])) and "but" not in following:
        return bool(REQUEST.search(" ".join(question)))
    return is_run_on and ("please" in question or "kindly" in question)
