"""Everything that the rules find in the exchanges of a batch, before a decision is made."""

from dataclasses import dataclass, field

from ..wordnet.inventory import ADJECTIVE
from .comparison import FULLEST_AGREEMENT, Match, compare, kinship_of
from .meanings import Meanings, Side
from .pivots import describes, find_pivots, question_pivots
from .replies import Statement, plain_statement, substance
from .sites import Site
from .text import BatchText, Utterance
from .verdicts import UNCERTAIN, YES
from .vocabulary import Vocabulary

LONGEST_REPLY = 64
"""In tokens: no more of a reply is read."""
CLOSE_KIN = 0.6

STATEMENT, PIVOTS, HEDGE, MODEL = GROUNDS = range(4)
"""Who decides. After a hedge the model does, with a leaning to "uncertain"."""
TELLING_VOTE, DECISIVE_VOTE = 0.25, 1.2
"""The first is enough where the question asks what something is like."""
DECISIVE_SHARE = 0.3
"""Of all the votes cast, either way."""


@dataclass(slots=True)
class Reading:
    site: Site
    question: Utterance
    reply: Utterance
    """Both without their lead-in."""
    statement: Statement | None
    matches: list[Match] = field(default_factory=list)
    vote: float = 0.0
    """The sum of the matches' votes."""
    ground: int = MODEL
    evidence: float = 0.0
    """What the rules say for yes, from -1 to 1."""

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
        if statement and (statement.answer != UNCERTAIN or statement.is_strong):
            continue
        if asked := question_pivots(text, question):
            skipped = statement.length if statement else 0
            found = find_pivots(text, Utterance(reply.start + skipped, reply.words[skipped:]))
            if replied := [Side(pivot, meanings.of(text, pivot)) for pivot in found]:
                first = _taken_up(
                    [Side(pivot, meanings.of(text, pivot)) for pivot in asked], replied
                )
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
        distance = second.pivot.position - reading.reply.start
        if match := compare(text, first, second, similarity, cosine, distance):
            reading.matches.append(match)
            reading.vote += match.vote


def _weigh(reading: Reading) -> tuple[int, float]:
    statement, vote = reading.statement, reading.vote
    if statement and statement.answer != UNCERTAIN:
        return STATEMENT, 1.0 if statement.answer == YES else -1.0
    evidence = max(-1, min(vote / FULLEST_AGREEMENT, 1))
    if abs(vote) >= max(TELLING_VOTE, DECISIVE_SHARE * sum(abs(m.vote) for m in reading.matches)):
        asked = reading.matches[0].asked
        is_decisive = abs(vote) >= DECISIVE_VOTE and asked.word_class == ADJECTIVE
        if is_decisive or describes(reading.question, asked):
            return PIVOTS, evidence
    return HEDGE if statement else MODEL, evidence


def _taken_up(asked: list[Side], replied: list[Side]) -> Side:
    """Of "Is it fair to call him weak?", the reply "He's strong" takes up the second pivot."""
    if len(asked) > 1:
        for first in asked:
            if any(abs(kinship_of(first, s)[0]) >= CLOSE_KIN for s in replied if s.pivot.role):
                return first
    return asked[0]
