"""Configs name a reader and a model from the registries, and their settings."""

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import catalogue
from thinc.api import Config

from .. import registry
from ..errors import PsssError
from ..lexicon.lexicon import Lexicon
from .counts import CountTable

if TYPE_CHECKING:
    from .corpus import Corpus

PACKAGE = Path(__file__).parents[1]
# A wheel has the configs inside the package; a checkout has them beside it.
CONFIGS = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parent / "configs"


@dataclass
class Trained:
    lexicon: Lexicon
    report: Sequence[str] = ()
    """Lines for the user to read when the run ends."""
    counts: CountTable | None = None


Model = Callable[["Corpus", Lexicon], Trained]
"""What a function of `registry.models` returns. The lexicon is the one to start from."""


def read_config(config: str | os.PathLike[str]) -> dict[str, Any]:
    names = sorted(path.stem for path in CONFIGS.glob("*.cfg"))
    path = CONFIGS / f"{config}.cfg" if config in names else Path(config)
    if not path.is_file():
        raise PsssError(f"There is no config {config}. Give a file, or one of: {', '.join(names)}.")
    try:
        sections = dict(Config().from_str(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        raise PsssError(f"Cannot read the config {path}: {' '.join(str(error).split())}") from error
    if "@models" not in sections.get("model", {}):
        raise PsssError(f"The config {path} needs a [model] section with a @models line.")
    return sections


def resolve(section: dict[str, Any], *arguments: Any, **overrides: Any) -> Any:
    """Call the registered function that a section names, after those that its subsections name."""
    ((kind, name),) = [(key[1:], value) for key, value in section.items() if key.startswith("@")]
    settings = {
        key: resolve(value) if _names_function(value) else value
        for key, value in section.items()
        if not key.startswith("@")
    } | overrides
    try:
        function = getattr(registry, kind).get(name)
        inspect.signature(function).bind(*arguments, **settings)
    except (AttributeError, catalogue.RegistryError, TypeError) as error:
        raise PsssError(f"The config's @{kind} = {name!r} cannot be used: {error}") from error
    return function(*arguments, **settings)


def _names_function(value: Any) -> bool:
    return isinstance(value, dict) and any(key.startswith("@") for key in value)
