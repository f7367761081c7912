"""A verdict on a reply, and the exchange that users get."""

from typing import Any, NamedTuple

from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import NO_SENSE

YES, NO, UNCERTAIN = "yes", "no", "uncertain"
CLASSES = (YES, NO, "conditional", UNCERTAIN)
"""What the models score. The third is a yes on a condition."""


class Verdict(NamedTuple):
    """How a reply was read, and why."""

    answer: str
    confidence: float
    reason: str
    is_strong: bool = False
    is_conditional: bool = False
    asked_sense: int = NO_SENSE
    replied_sense: int = NO_SENSE


def as_exchange(
    question: str, reply: str, question_start: int, reply_start: int, verdict: Verdict
) -> dict[str, Any]:
    strength = "strong" if verdict.is_strong else "weak"
    senses = verdict.asked_sense, verdict.replied_sense
    return {
        "question": question,
        "reply": reply,
        "question_start": question_start,
        "question_end": question_start + len(question),
        "reply_start": reply_start,
        "reply_end": reply_start + len(reply),
        "answer": verdict.answer,
        "strength": None if verdict.answer == UNCERTAIN else strength,
        "conditional": verdict.is_conditional,
        "confidence": verdict.confidence,
        "pivots": [load_glossary().names[sense] for sense in senses if sense != NO_SENSE],
        "reason": verdict.reason,
    }
