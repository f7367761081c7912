"""What no training may give a feeling to: groups of people, numbers, units and times."""

from collections.abc import Sequence

import numpy as np

from ..english.groups import GROUP_WORDS
from ..wordnet.inventory import load_inventory


def neutral_rows(words: Sequence[str]) -> np.ndarray:
    """A mask with a place for each sense, then one for each of a lexicon's own words."""
    is_group = [not GROUP_WORDS.isdisjoint((word, word.removesuffix("s"))) for word in words]
    return np.concatenate([load_inventory().is_neutral, np.array(is_group, dtype=bool)])
