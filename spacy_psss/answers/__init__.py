"""Indirect answers: from a question and its reply to yes, no or uncertain."""

from .exchanges import stored_exchanges
from .pairs import answer_pairs
from .paper import paper_answer

__all__ = ["answer_pairs", "paper_answer", "stored_exchanges"]
