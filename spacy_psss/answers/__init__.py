"""Indirect answers: from a question and its reply to yes, no or uncertain."""
