"""The papers' rule: Figure 4 of Mohtarami, Lan and Tan (2013)."""

from .verdicts import NO, UNCERTAIN, YES


def paper_answer(similarity: float | None) -> str:
    """The answer, from the similarity of the two adjectives: None if either is unknown."""
    if not similarity:
        return UNCERTAIN
    return YES if similarity > 0 else NO
