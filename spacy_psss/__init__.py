"""Sense-level emotion vectors and indirect yes/no answers for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .answers import answer_pairs
    from .display.inline import render
    from .display.table import to_records
    from .errors import PsssError
    from .extensions import register_extensions
    from .lexicon import Lexicon, load
    from .training.train import train

__all__ = [
    "Lexicon",
    "PsssError",
    "answer_pairs",
    "load",
    "register_extensions",
    "render",
    "to_records",
    "train",
]
# spaCy imports this package for every pipeline, so each name is imported on first use.
_MODULES = {
    "Lexicon": "lexicon",
    "PsssError": "errors",
    "answer_pairs": "answers",
    "load": "lexicon",
    "register_extensions": "extensions",
    "render": "display.inline",
    "to_records": "display.table",
    "train": "training.train",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
