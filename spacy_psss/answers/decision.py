"""The verdict on an exchange, with its confidence and reason."""

from ..english import grammar
from .comparison import ALIKE, OPPOSITE_SIDE, SAME_SIDE, SAME_WORD, UNLIKE, Match
from .model import AnswerModel
from .pivots import FELT_THOUSANDTHS
from .questions import MARKS, OPEN, rules_out_yes
from .reading import MODEL, PIVOTS, STATEMENT, Reading
from .replies import CONDITION_WORDS, states_condition
from .text import BatchText
from .verdicts import NO, UNCERTAIN, YES, Verdict

STRONG = 0.9
"""The model's yes or no is strong from this probability on."""
AS_STRONG, STRONG_VOTE = -0.05, 0.6
"""A pivot is strong from this gap in intensity on, if it also bears on the question."""
GROUNDLESS = 0.5
"""The confidence where there was nothing to judge."""
SAME_TOPIC = 0.33
STATES_FACT = grammar.words("is are was were has have")
POINTS_BACK = (
    grammar.PRONOUNS | grammar.NEGATORS | grammar.DEGREES.keys() | CONDITION_WORDS
    | grammar.words("my your our his her their that this those these there here let all")
    | grammar.words("only would depends")
)  # fmt: skip
RELATIONS = {
    SAME_WORD: "repeats",
    SAME_SIDE: "is on the same side of a scale as",
    OPPOSITE_SIDE: "is the opposite of",
    ALIKE: "agrees in feeling with",
    UNLIKE: "goes against",
}


def groundless(text: BatchText, reading: Reading, model: AnswerModel) -> Verdict | None:
    """The verdict on an exchange that leaves nothing to decide."""
    question = reading.question.words
    if not question:
        reason = "There is no question."
    elif reading.site.question.kind == OPEN and rules_out_yes(question):
        reason = "The question does not ask for a yes or a no."
    elif reading.ground == MODEL and _is_beside_the_point(text, reading, model):
        reason = "Nothing in the reply bears on the question."
    else:
        return None
    return Verdict(UNCERTAIN, GROUNDLESS, reason)


def decide(text: BatchText, reading: Reading, probabilities: list[float]) -> Verdict:
    plain, no, conditional, uncertain = probabilities
    statement, ground = reading.statement, reading.ground
    if statement and (ground == STATEMENT or statement.is_strong):
        answer = statement.answer
    elif ground == PIVOTS:
        answer = YES if reading.vote > 0 else NO
    else:
        best = max(probabilities)
        answer = UNCERTAIN if best == uncertain else NO if best == no else YES
    is_conditional = answer == YES and conditional > plain
    confidence = {YES: max(plain, conditional), NO: no, UNCERTAIN: uncertain}[answer]
    if answer == YES and ground in (STATEMENT, PIVOTS):
        is_conditional = states_condition(reading.reply.words)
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
        is_strong &= abs(match.vote) >= STRONG_VOTE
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
        *(match.senses if match else ()),
    )


def _explain(match: Match) -> str:
    asked, replied = match.asked, match.replied
    target = f'"{"not " * asked.is_negated}{asked.word}"'
    if match.falls_short:
        said = "not " * replied.is_negated + replied.word
        return f'the reply\'s "{said}" falls far short of {target}'
    relation = RELATIONS[match.relation]
    if asked.is_negated:
        target = f'"{asked.word}", which the question denies'
    if not replied.is_negated:
        return f'the reply\'s "{replied.word}" {relation} {target}'
    if match.relation == SAME_WORD:
        return f"the reply denies {target}"
    return f'the reply denies "{replied.word}", which {relation} {target}'


def _is_beside_the_point(text: BatchText, reading: Reading, model: AnswerModel) -> bool:
    """No known word, or a bare fact: no person, denial or feeling, and another topic."""
    start, words = reading.reply
    if not POINTS_BACK.isdisjoint(words):
        return False
    if not any(word in model.vocabulary.rows and word not in MARKS for word in words):
        return True
    if STATES_FACT.isdisjoint(words[1:]) and words[0] != "the":
        return False
    if max(map(abs, text.orientations[start : start + len(words)])) >= FELT_THOUSANDTHS:
        return False
    topics = [
        [w for w in part if w not in grammar.NEVER_SCORED]
        for part in (reading.question.words, words)
    ]
    return all(topics) and model.closeness(*topics) < SAME_TOPIC
