"""Sense-level emotion vectors and indirect yes/no answers for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .display.inline import render
    from .display.table import to_records
    from .doc.attributes import register_extensions
    from .errors import PsssError
    from .lexicon.lexicon import Lexicon, load
    from .pairs import answer_pairs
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
    "Lexicon": "lexicon.lexicon",
    "PsssError": "errors",
    "answer_pairs": "pairs",
    "load": "lexicon.lexicon",
    "register_extensions": "doc.attributes",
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
