"""Everything that the rules find in the exchanges of a batch, before a decision is made."""

from dataclasses import dataclass, field

from ..inventory import ADJECTIVE
from .comparison import Match, compare, kinship_of
from .exchanges import UNCERTAIN
from .meanings import Meanings, Side
from .pivots import find_pivots, question_pivots
from .replies import Statement, plain_statement, substance
from .text import Passage, Text
from .turns import Site
from .vocabulary import Vocabulary

LONGEST_REPLY = 64
"""In tokens: no more of a reply is read."""
CLOSE_KIN = 0.7


@dataclass(slots=True)
class Reading:
    site: Site
    question: Passage
    reply: Passage
    """Both without their lead-in."""
    statement: Statement | None
    matches: list[Match] = field(default_factory=list)
    vote: float = 0.0
    """The sum of the matches' votes."""

    def leading_match(self, sign: float) -> Match | None:
        """The one that speaks most for yes, or with a negative sign for no."""
        best = max(self.matches, key=lambda match: match.vote * sign, default=None)
        return best if best and best.vote * sign > 0 else None


def passages(text: Text, site: Site) -> tuple[Passage, Passage]:
    words = text.words(site.reply_start, min(site.reply_end, site.reply_start + LONGEST_REPLY))
    first = substance(words)
    _, start, end = site.question
    return (
        Passage(site.start + start, site.words[start:end]),
        Passage(site.reply_start + first, words[first:]),
    )


def read(
    text: Text, sites: list[Site], meanings: Meanings, vocabulary: Vocabulary
) -> list[Reading]:
    readings, owners, sides = [], [], []
    for site in sites:
        question, reply = passages(text, site)
        statement = plain_statement(question.words, reply.words)
        readings.append(reading := Reading(site, question, reply, statement))
        if statement and (statement.answer != UNCERTAIN or statement.is_strong):
            continue
        if asked := question_pivots(text, question):
            skipped = statement.length if statement else 0
            found = find_pivots(text, Passage(reply.start + skipped, reply.words[skipped:]))
            if replied := [Side(pivot, meanings.of(text, pivot)) for pivot in found]:
                first = _taken_up(
                    [Side(pivot, meanings.of(text, pivot)) for pivot in asked], replied
                )
                owners += [reading] * len(replied)
                sides += (side for second in replied for side in (first, second))
    if not sides:
        return readings
    similarities = meanings.similarities(text, sides)
    cosines = vocabulary.scale_cosines(
        [pivot.word if pivot.word_class == ADJECTIVE else "" for pivot, _ in sides]
    )
    for reading, first, second, similarity, cosine in zip(
        owners, sides[::2], sides[1::2], similarities, cosines, strict=True
    ):
        distance = second.pivot.position - reading.reply.start
        if match := compare(text, first, second, similarity, cosine, distance):
            reading.matches.append(match)
            reading.vote += match.vote
    return readings


def _taken_up(asked: list[Side], replied: list[Side]) -> Side:
    """Of "Is it fair to call him weak?", the reply "He's strong" takes up the second pivot."""
    if len(asked) > 1:
        for first in asked:
            if any(abs(kinship_of(first, s)[0]) >= CLOSE_KIN for s in replied if s.pivot.role):
                return first
    return asked[0]
