"""Checks of the values in a config, made before any review is read."""

from collections.abc import Sequence

from ...errors import PsssError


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
