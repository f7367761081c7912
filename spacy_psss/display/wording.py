"""Values in words, the same in the terminal and on a page."""

from collections.abc import Mapping
from typing import Any

from ..lexicon.emotions import FAINTEST


def signed(value: float) -> str:
    return f"{value:+.2f}" if round(value, 2) else "0.00"


def counted(count: int, noun: str = "text") -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(share: float) -> str:
    """Small shares keep a decimal, and only none at all is "0%"."""
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def qualify(exchange: Mapping[str, Any]) -> str:
    """How firm an answer is: "strong, confidence 0.93"."""
    parts = [exchange["strength"], exchange["conditional"] and "conditional"]
    return ", ".join([*filter(None, parts), f"confidence {exchange['confidence']:.2f}"])


def strongest(emotions: Mapping[str, float], most: int) -> str:
    """The leading emotions, "joy 0.61, love 0.20", or nothing for a neutral word."""
    ranked = sorted(emotions, key=emotions.__getitem__, reverse=True)[:most]
    return ", ".join(
        f"{name} {emotions[name]:.2f}" for name in ranked if emotions[name] >= FAINTEST
    )
