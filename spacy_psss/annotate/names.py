"""Names that open a sentence, where a capital says nothing: "Grace has two cats"."""

from collections.abc import Callable

import numpy as np

from ..english import grammar
from ..english.names import GIVEN_NAMES
from ..wordnet.inventory import NO_FORM, PARTS_OF_SPEECH, VERB, Inventory

AUXILIARIES = grammar.words("'s is was has had does did would could should")
PAST_FORMS = grammar.words(
    "made went told said took gave got came saw felt found left met thought knew kept brought "
    "bought sent spoke wrote ran sat lost won began became drove ate fell paid sold stood taught"
)


class NameFinder:
    """Finds given names, and words that no list has, that open a sentence before its verb."""

    def __init__(self, inventory: Inventory) -> None:
        listed = inventory.forms([*GIVEN_NAMES, grammar.UNKNOWN])
        self._may_be_name = np.zeros(len(inventory.hashes), dtype=bool)
        self._may_be_name[listed[listed != NO_FORM]] = True
        self._opens = set(
            inventory.required_forms(grammar.SENTENCE_ENDS | grammar.OPENERS).tolist()
        )
        self._patterns = inventory.class_patterns
        self._is_verb = inventory.class_priors[:, :PARTS_OF_SPEECH].argmax(axis=1) == VERB

    def __call__(
        self, forms: np.ndarray, titled: np.ndarray, lower_text: Callable[[int], str]
    ) -> list[int]:
        """Those of the positions in `titled` that hold a name."""
        return [
            i
            for i in titled[self._may_be_name.take(forms.take(titled))].tolist()
            if forms.item(i - 1) in self._opens and self._is_finite(forms[i + 1], lower_text(i + 1))
        ]

    def _is_finite(self, form: int, word: str) -> bool:
        """Not the verb of "Will buy again" or "Rich tasting"."""
        if word in AUXILIARIES or word in PAST_FORMS:
            return True
        return word.endswith(("s", "ed")) and self._is_verb.item(self._patterns[form])
