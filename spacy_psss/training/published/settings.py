"""Checks of the values in a config, made before any review is read."""

from collections.abc import Sequence

from ...errors import PsssError

RELATIONS = ("similar", "derivation", "pertainym", "also", "verb_group")
"""Those of WordNet's relations that keep a word's feeling."""


def check_number(name: str, value: object, low: float, high: float) -> None:
    """Whole bounds ask for a whole number."""
    is_whole = isinstance(low, int)
    is_number = type(value) is int or (type(value) is float and not is_whole)
    if not (is_number and low <= value <= high):  # type: ignore[operator]
        kind = "a whole number" if is_whole else "a number"
        raise PsssError(f"{name} must be {kind} from {low} to {high}, not {value!r}.")


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        listed = " or ".join(str(choice).lower() for choice in choices)
        raise PsssError(f"{name} must be {listed}, not {value!r}.")


def check_synsets(window: object, synonyms: object, relations: object) -> None:
    """The settings that all three models share."""
    check_number("window", window, 2, 40)
    check_choice("synonyms", synonyms, (True, False))
    if not isinstance(relations, list) or not all(name in RELATIONS for name in relations):
        raise PsssError(f"relations must be a list of any of: {', '.join(RELATIONS)}.")
