"""Names that open a sentence, where a capital says nothing: "Grace has two cats"."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..english import grammar
from ..english.names import GIVEN_NAMES
from ..wordnet.inventory import NO_FORM, PARTS_OF_SPEECH, VERB, Inventory
from .tokens import TITLE_CASE, Tokens

SOMEONE = "he"
AUXILIARIES = grammar.words("'s is was has had does did would could should")
PAST_FORMS = grammar.words(
    "made went told said took gave got came saw felt found left met thought knew kept brought "
    "bought sent spoke wrote ran sat lost won began became drove ate fell paid sold stood taught"
)


class NameHider:
    """Reads "Grace" and "Priya" as "he" before a verb, so that no name changes a value."""

    def __init__(self, inventory: Inventory) -> None:
        listed = inventory.forms([*GIVEN_NAMES, grammar.UNKNOWN])
        self._may_be_name = np.zeros(len(inventory.hashes), dtype=bool)
        self._may_be_name[listed[listed != NO_FORM]] = True
        self._opens = inventory.mask(grammar.SENTENCE_ENDS | grammar.OPENERS)
        self._someone = inventory.form(SOMEONE)
        self._patterns = inventory.class_patterns
        self._is_verb = inventory.class_priors[:, :PARTS_OF_SPEECH].argmax(axis=1) == VERB

    def __call__(self, tokens: Tokens, docs: Sequence[Doc]) -> None:
        for position in list(self._find(tokens, docs)):
            # An unlisted word may be a thing that the context model knows: "Wifi is slow".
            if tokens.unknown.pop(position, None) is None:
                tokens.lowers[position] = get_string_id(SOMEONE)
            tokens.forms[position] = self._someone

    def _find(self, tokens: Tokens, docs: Sequence[Doc]) -> Iterator[int]:
        forms, (titled,) = tokens.forms, (tokens.cases == TITLE_CASE).nonzero()
        found = titled[self._may_be_name.take(forms.take(titled))]
        if not len(found):
            return
        found = found[self._opens.take(forms.take(tokens.beside(found, -1)))]
        for name, after in zip(found.tolist(), tokens.beside(found, 1).tolist(), strict=True):
            number = tokens.doc_at(after)
            if after < tokens.bounds[number][1]:
                word = docs[number].vocab.strings[tokens.lowers.item(after)]
                if self._is_finite(forms.item(after), word):
                    yield name

    def _is_finite(self, form: int, word: str) -> bool:
        """Not the verb of "Will buy again" or "Rich tasting"."""
        if word in AUXILIARIES or word in PAST_FORMS:
            return True
        return word.endswith(("s", "ed")) and self._is_verb.item(self._patterns[form])
