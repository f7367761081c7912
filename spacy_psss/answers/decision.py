"""Who decides an exchange, and with what confidence and reason."""

from ..inventory import ADJECTIVE, NO_SENSE, load_glossary
from .comparison import ALIKE, OPPOSITE_SIDE, SAME_SIDE, SAME_WORD, UNLIKE, Match
from .exchanges import NO, UNCERTAIN, YES, Verdict
from .inputs import FULLEST_VOTE
from .pivots import describes
from .questions import MARKS, OPEN, is_suggestion
from .reading import Reading
from .replies import states_condition
from .text import Text
from .vocabulary import Vocabulary

STATEMENT, PIVOTS, HEDGE, MODEL = GROUNDS = range(4)
TELLING_VOTE, DECISIVE_VOTE = 0.25, 1.2
"""The first is enough where the question asks what something is like."""
DECISIVE_SHARE = 0.3
"""Of all the votes cast, either way."""
STRONG = 0.9
"""The model's yes or no is strong from this probability on."""
AS_STRONG = -0.05
GROUNDLESS = 0.5
RELATIONS = {
    SAME_WORD: "repeats",
    SAME_SIDE: "is on the same side of a scale as",
    OPPOSITE_SIDE: "is the opposite of",
    ALIKE: "agrees in feeling with",
    UNLIKE: "goes against",
}


def weigh(reading: Reading) -> tuple[int, float]:
    """Return who decides, and the rules' evidence for yes, from -1 to 1."""
    statement, vote = reading.statement, reading.vote
    if statement and statement.answer != UNCERTAIN:
        return STATEMENT, 1.0 if statement.answer == YES else -1.0
    evidence = max(-1, min(vote / FULLEST_VOTE, 1))
    if abs(vote) >= max(TELLING_VOTE, DECISIVE_SHARE * sum(abs(m.vote) for m in reading.matches)):
        asked = reading.matches[0].asked
        is_decisive = abs(vote) >= DECISIVE_VOTE and asked.word_class == ADJECTIVE
        if is_decisive or describes(reading.question, asked):
            return PIVOTS, evidence
    return HEDGE if statement else MODEL, evidence


def groundless(reading: Reading, vocabulary: Vocabulary) -> Verdict | None:
    """The verdict on an exchange that leaves nothing to decide."""
    question, reply = reading.question.words, reading.reply.words
    if not question:
        reason = "There is no question."
    elif reading.site.question.kind == OPEN and not is_suggestion(question):
        reason = "The question does not ask for a yes or a no."
    elif reading.statement or reading.matches:
        return None
    elif not any(word in vocabulary.rows and word not in MARKS for word in reply):
        reason = "The reply has no word that bears on the question."
    else:
        return None
    return Verdict(UNCERTAIN, GROUNDLESS, reason)


def decide(text: Text, reading: Reading, ground: int, probabilities: list[float]) -> Verdict:
    plain, no, conditional, uncertain = probabilities
    statement = reading.statement
    if statement and (ground == STATEMENT or statement.is_strong):
        answer = statement.answer
    elif ground == PIVOTS:
        answer = YES if reading.vote > 0 else NO
    else:
        best = max(probabilities)
        answer = UNCERTAIN if best == uncertain else NO if best == no else YES
    is_conditional = answer == YES and conditional > plain and ground != STATEMENT
    confidence = {YES: max(plain, conditional), NO: no, UNCERTAIN: uncertain}[answer]
    if answer == YES and ground in (STATEMENT, PIVOTS):
        is_conditional |= states_condition(reading.reply.words)
        confidence = plain + conditional
    if statement and answer == statement.answer:
        start = reading.reply.start
        said = " ".join(text.as_typed(start, start + statement.length).split())
        reason = f'The reply says "{said}"{", on a condition" * is_conditional}.'
        is_strong = statement.is_strong and not is_conditional
        return Verdict(answer, round(confidence, 3), reason, is_strong, is_conditional)

    match = reading.leading_match({YES: 1, NO: -1, UNCERTAIN: 0}[answer])
    if match and ground == PIVOTS:
        is_strong = match.gap >= AS_STRONG or (answer == NO and not match.falls_short)
        is_strong &= not match.replied.is_negated or match.relation == SAME_WORD
        reason = _explain(match)
    else:
        is_strong = confidence >= STRONG
        reason = f"The wording of the reply points to {answer}"
        if answer == UNCERTAIN:
            reason = "The reply points to neither yes nor no"
        elif match:
            reason += f", and {_explain(match)}"
    return Verdict(
        answer,
        round(confidence, 3),
        f"{reason[0].upper()}{reason[1:]}{', on a condition' * is_conditional}.",
        is_strong and not is_conditional,
        is_conditional,
        sense_names(match.senses) if match else "",
    )


def sense_names(senses: tuple[int, int]) -> str:
    return " ".join(load_glossary().names[sense] for sense in senses if sense != NO_SENSE)


def _explain(match: Match) -> str:
    asked, replied = match.asked, match.replied
    target = f'"{"not " * asked.is_negated}{asked.word}"'
    if match.falls_short:
        return f'the reply\'s "{"not " * replied.is_negated}{replied.word}" falls far short of {target}'
    relation = RELATIONS[match.relation]
    if asked.is_negated:
        target = f'"{asked.word}", which the question denies'
    if not replied.is_negated:
        return f'the reply\'s "{replied.word}" {relation} {target}'
    if match.relation == SAME_WORD:
        return f"the reply denies {target}"
    return f'the reply denies "{replied.word}", which {relation} {target}'
