"""What the HTML views share: their templates and each emotion's colour."""

from collections.abc import Sequence
from functools import cache

import jinja2

from .wording import counted, percent, signed

# OKLCH hues.
_HUES = {
    "anger": 25, "guilt": 42, "surprise": 60, "joy": 88, "disgust": 138, "courage": 170,
    "interest": 200, "shame": 228, "sadness": 260, "fear": 295, "desire": 325, "love": 358,
}  # fmt: skip


def hues(emotion_names: Sequence[str]) -> dict[str, int]:
    """The usual emotions keep their hue; any other set is spread evenly around the circle."""
    if set(emotion_names) <= set(_HUES):
        return {name: _HUES[name] for name in emotion_names}
    return {name: 25 + 360 * i // len(emotion_names) for i, name in enumerate(emotion_names)}


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        signed=signed, percent=percent, counted=counted, grouped="{:,}".format
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
