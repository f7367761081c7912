"""Configs name a reader and a model from the registries, and their settings."""

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import confection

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
    """What a run of a model gives."""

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
        sections = dict(confection.Config().from_str(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        raise PsssError(f"Cannot read the config {path}: {' '.join(str(error).split())}") from error
    if "@models" not in sections.get("model", {}):
        raise PsssError(f"The config {path} needs a [model] section with a @models line.")
    return sections


def resolve(section: dict[str, Any], *arguments: Any, **overrides: Any) -> Any:
    """Check a section's settings against the function that it names, and call that.

    `arguments` go before the settings, as a reader's paths do.
    """
    section = section | overrides

    class Functions(confection.registry):
        """Our registries as confection sees them, with the arguments already given."""

        readers, models, enrichments = registry.readers, registry.models, registry.enrichments

        @classmethod
        def get(cls, registry_name: str, func_name: str) -> Callable[..., Any]:
            function = super().get(registry_name, func_name)
            is_named = section.get(f"@{registry_name}") == func_name
            return _bound(function, arguments, section) if is_named else function

    try:
        return Functions.resolve({"section": section})["section"]
    except PsssError:
        raise
    except confection.ConfigValidationError as error:
        faults = (f"{fault.get('loc', [''])[-1]}: {fault['msg']}" for fault in error.errors)
        raise PsssError(f"The config cannot be used. {'; '.join(faults)}") from error
    except ValueError as error:  # an unknown registry or name
        raise PsssError(f"The config cannot be used. {error}") from error


def _bound(function: Any, arguments: Sequence[Any], section: dict[str, Any]) -> Any:
    """confection passes only named settings, so those that `**settings` takes get names here."""
    parameters = inspect.signature(function).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not arguments and not takes_any:
        return function
    others = [key for key in section if takes_any and key.isidentifier() and key not in parameters]

    def bound(**settings: Any) -> Any:
        return function(*arguments, **settings)

    named = [p for p in list(parameters.values())[len(arguments) :] if p.kind is not p.VAR_KEYWORD]
    named += [inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY) for key in others]
    bound.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    return bound
