"""The verdict on an exchange, with its confidence and reason."""

from .comparison import ALIKE, OPPOSITE_SIDE, SAME_SIDE, SAME_WORD, UNLIKE, Match
from .questions import MARKS, OPEN, rules_out_yes
from .reading import ASKS_BACK, PIVOTS, Reading
from .replies import states_condition
from .text import BatchText
from .verdicts import NO, UNCERTAIN, YES, Verdict
from .vocabulary import Vocabulary

STRONG = 0.9
"""The model's yes or no is strong from this probability on."""
AS_STRONG, STRONG_VOTE = -0.05, 0.6
"""A pivot is strong from this gap in intensity on, if it also bears on the question."""
STATED = 0.95
"""The confidence in a plain statement. The corpora leave those out, so it cannot be fitted."""
GROUNDLESS = 0.5
"""The confidence where there was nothing to judge."""
RELATIONS = {
    SAME_WORD: "repeats",
    SAME_SIDE: "is on the same side of a scale as",
    OPPOSITE_SIDE: "is the opposite of",
    ALIKE: "agrees in feeling with",
    UNLIKE: "goes against",
}


def settled(text: BatchText, reading: Reading, vocabulary: Vocabulary) -> Verdict | None:
    """The verdict on an exchange that leaves a model nothing to decide."""
    question, (start, reply) = reading.question.words, reading.reply
    is_known = any(
        text.is_scored[position] or (word in vocabulary.rows and word not in MARKS)
        for position, word in enumerate(reply, start)
    )
    if not question:
        reason = "There is no question."
    elif reading.site.question.kind == OPEN and rules_out_yes(question):
        reason = "The question does not ask for a yes or a no."
    elif statement := reading.statement:
        is_conditional = statement.answer == YES and states_condition(reply)
        said = " ".join(text.as_spoken(start, start + statement.length).split()).rstrip(".!")
        reason = f'The reply says "{said}"{", on a condition" * is_conditional}.'
        return Verdict(statement.answer, STATED, reason, not is_conditional, is_conditional)
    elif not is_known:
        reason = "Nothing in the reply bears on the question."
    else:
        return None
    return Verdict(UNCERTAIN, GROUNDLESS, reason)


def decide(reading: Reading, probabilities: list[float]) -> Verdict:
    """`probabilities` are those of CLASSES."""
    plain, no, conditional, uncertain = probabilities
    chances = {YES: plain + conditional, NO: no, UNCERTAIN: uncertain}
    answer = max(chances, key=chances.__getitem__)
    is_conditional = answer == YES and conditional > plain
    # A yes that may well hang on a condition is no safe yes.
    confidence = max(plain, conditional) if answer == YES else chances[answer]
    sign = {YES: 1, NO: -1, UNCERTAIN: 0}[answer]
    match, is_strong = reading.leading_match(sign), confidence >= STRONG
    if answer == UNCERTAIN:
        is_question = reading.ground == ASKS_BACK
        reason = f"The reply {'asks back' if is_question else 'points to neither yes nor no'}"
    elif match and reading.ground == PIVOTS and reading.vote * sign > 0:
        is_strong = match.gap >= AS_STRONG or (answer == NO and not match.falls_short)
        is_strong &= not match.replied.is_negated or match.relation == SAME_WORD
        is_strong &= abs(match.vote) >= STRONG_VOTE
        reason = _explain(match)
    else:
        reason = f"The wording of the reply points to {answer}"
        reason += f", and {_explain(match)}" if match else ""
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
