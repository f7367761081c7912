"""Topics that mean one thing in a corpus, folded together: "sound" takes in "sound quality"."""

import re
from collections.abc import Mapping

from ..english.grammar import words
from ..wordnet.inventory import NO_FORM, load_inventory

ASPECTS = words(
    "quality life level length size texture selection choice speed performance design detail "
    "detailing scheme combination combo option feature area"
)
"""Words that name a side of a thing. The thing is the topic."""
_GAPS = re.compile(r"[ -]")


def fold_topics(counts: Mapping[str, int]) -> dict[str, str]:
    """From each topic of a corpus to the one that it is counted under."""
    spellings: dict[str, str] = {}
    for topic in sorted(counts, key=lambda topic: (-counts[topic], topic)):
        spellings.setdefault(_GAPS.sub("", topic), topic)  # "wi-fi", "wi fi" and "wifi"
    folded: dict[str, str] = {}
    # A topic folds only into a shorter one, whose own place is then known.
    for topic in sorted(spellings.values(), key=len):
        wider = _wider(topic, counts)
        folded[topic] = folded.get(spellings[_GAPS.sub("", wider)], topic) if wider else topic
    return {topic: folded[spellings[_GAPS.sub("", topic)]] for topic in counts}


def _wider(topic: str, counts: Mapping[str, int]) -> str | None:
    head, _, owner = topic.partition(" of ")
    *modifiers, last = head.split(" ")
    thing = re.sub("^(the|this|these|my|their) ", "", owner) or " ".join(modifiers)
    if last in ASPECTS and thing in counts:
        return thing
    # "ice cream" is no cream, and "fabric and lace" is not the lace alone.
    if load_inventory().form(topic) != NO_FORM or {"and", "&", "or"} & {*modifiers}:
        return None
    # "blue color" is a color, if the corpus speaks of colors at least as often.
    kinds = [head] if owner else []
    kinds += (" ".join([*modifiers[i:], last]) for i in range(1, len(modifiers) + 1))
    return next((kind for kind in kinds if counts.get(kind, 0) >= counts[topic]), None)
