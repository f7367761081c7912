"""The tables and studies of the two papers, measured again."""

from .run import reproduce

__all__ = ["reproduce"]
