"""What a look-up in a lexicon takes and gives."""

import re
from typing import NamedTuple

import numpy as np

from ..wordnet.inventory import ADJECTIVE, ADVERB, NOUN, VERB

SENSE_NAME = re.compile(r"(.+)\.[nvar]\.\d\d")
POS_NAMES = {
    **{"NOUN": NOUN, "PROPN": NOUN, "VERB": VERB, "AUX": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB},
    **{"N": NOUN, "V": VERB, "A": ADJECTIVE, "S": ADJECTIVE, "R": ADVERB},
}


class Entry(NamedTuple):
    """What a word or a sense stands for: rows of the lexicon, and the share of each."""

    rows: np.ndarray
    shares: np.ndarray
    is_opposite: bool = False


class Values(NamedTuple):
    """A meaning out of context. `emotions` has a value from 0 to 1 for each emotion."""

    emotions: np.ndarray
    orientation: float
    intensity: float
