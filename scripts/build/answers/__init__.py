"""Training of the answer model, on Circa's training part."""

from .train import train_answer_model

__all__ = ["train_answer_model"]
