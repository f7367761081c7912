"""The `domains` setting: prefer senses that spacy-wordnet files under the given domains."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc, Token

from ..errors import PsssError
from ..wordnet.domains import sense_name
from ..wordnet.glossary import load_glossary
from .senses import Preference
from .tokens import Tokens

DOMAIN_EVIDENCE = 6.0
"""Log-odds: enough to lift a rare sense, too little to overturn a tag."""


def domain_preference(domains: Sequence[str], docs: Sequence[Doc], tokens: Tokens) -> Preference:
    preferred = set()
    for doc, (start, _) in zip(docs, tokens.bounds, strict=True):
        for token in doc:
            wordnet = token._.wordnet if Token.has_extension("wordnet") else None
            if wordnet is None and token.i:
                continue  # a word inside a merged token
            if wordnet is None:
                raise PsssError(
                    "The domains setting needs spacy-wordnet earlier in the pipeline: "
                    "call nlp.add_pipe('spacy_wordnet') first."
                )
            for synset in wordnet.wordnet_synsets_for_domain(list(domains)):
                preferred.add((start + token.i, load_glossary().ids[sense_name(synset)]))

    def preference(positions: np.ndarray, senses: np.ndarray) -> np.ndarray:
        candidates = zip(positions.tolist(), senses.tolist(), strict=True)
        return DOMAIN_EVIDENCE * np.array([candidate in preferred for candidate in candidates])

    return preference
