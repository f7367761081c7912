"""Everything that the rules find in the exchanges of a batch, before a decision is made."""

from dataclasses import dataclass, field

from ..wordnet.inventory import ADJECTIVE
from .comparison import FULLEST_AGREEMENT, Match, compare
from .meanings import Meanings, Side
from .pivots import find_pivots, question_pivot
from .replies import Statement, plain_statement, substance
from .sites import Site
from .text import BatchText, Utterance
from .vocabulary import Vocabulary

LONGEST_REPLY = 64
"""In tokens: no more of a reply is read."""

PIVOTS, ASKS_BACK, BRIEF, LENGTHY = GROUNDS = range(4)
"""Kinds of exchange, each of which has its own calibration."""
LONGEST_BRIEF = 16
"""In tokens, of question and reply together."""
TELLING_VOTE = 0.25


@dataclass(slots=True)
class Reading:
    """What the rules find in one exchange."""

    site: Site
    question: Utterance
    reply: Utterance
    """Both without their lead-in."""
    statement: Statement | None
    matches: list[Match] = field(default_factory=list)
    vote: float = 0.0
    """The sum of the matches' votes."""
    ground: int = BRIEF
    evidence: float = 0.0
    """What the pivots say for yes, from -1 to 1."""

    def leading_match(self, sign: float) -> Match | None:
        """The one that speaks most for yes, or with a negative sign for no."""
        best = max(self.matches, key=lambda match: match.vote * sign, default=None)
        return best if best and best.vote * sign > 0 else None


def passages(text: BatchText, site: Site) -> tuple[Utterance, Utterance]:
    words = text.words(site.reply_start, min(site.reply_end, site.reply_start + LONGEST_REPLY))
    first = substance(words)
    _, start, end = site.question
    return (
        Utterance(site.start + start, site.words[start:end]),
        Utterance(site.reply_start + first, words[first:]),
    )


def read(
    text: BatchText, sites: list[Site], meanings: Meanings, vocabulary: Vocabulary
) -> list[Reading]:
    readings, owners = [], []
    sides: list[Side] = []
    for site in sites:
        question, reply = passages(text, site)
        statement = plain_statement(question.words, reply.words)
        readings.append(reading := Reading(site, question, reply, statement))
        asked = None if statement else question_pivot(text, question)
        if asked and (found := find_pivots(text, reply)):
            first, *replied = (Side(pivot, meanings.of(text, pivot)) for pivot in (asked, *found))
            owners += [reading] * len(replied)
            sides += (side for second in replied for side in (first, second))
    if sides:
        _compare_all(text, owners, sides, meanings, vocabulary)
    for reading in readings:
        reading.ground, reading.evidence = _weigh(reading)
    return readings


def _compare_all(
    text: BatchText,
    owners: list[Reading],
    sides: list[Side],
    meanings: Meanings,
    vocabulary: Vocabulary,
) -> None:
    """Each owner has two of `sides`: the question's pivot and one of the reply's."""
    similarities = meanings.similarities(text, sides)
    cosines = vocabulary.scale_cosines(
        [p.word if p.word_class == ADJECTIVE and meaning.is_listed else "" for p, meaning in sides]
    )
    for reading, first, second, similarity, cosine in zip(
        owners, sides[::2], sides[1::2], similarities, cosines, strict=True
    ):
        if match := compare(text, first, second, similarity, cosine):
            reading.matches.append(match)
            reading.vote += match.vote


def _weigh(reading: Reading) -> tuple[int, float]:
    vote = reading.vote
    evidence = max(-1, min(vote / FULLEST_AGREEMENT, 1))
    words = reading.reply.words
    if words[-1:] == ["?"] and "." not in words and "!" not in words:
        return ASKS_BACK, evidence
    if abs(vote) >= TELLING_VOTE and reading.matches[0].asked.word_class == ADJECTIVE:
        return PIVOTS, evidence
    is_brief = len(reading.question.words) + len(words) <= LONGEST_BRIEF
    return BRIEF if is_brief else LENGTHY, evidence
