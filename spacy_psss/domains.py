"""The `domains` setting: prefer senses that spacy-wordnet files under the given domains."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc, Token

from .errors import PsssError
from .inventory import load_glossary
from .senses import Preference
from .tokens import Tokens

DOMAIN_EVIDENCE = 6.0
"""Log-odds: enough to lift a rare sense, too little to overturn a tag."""


def sense_name(synset: Any) -> str:
    """Our name for an NLTK synset. NLTK versions number satellites differently, so count anew."""
    lemma, pos = synset.lemma_names()[0].lower(), synset.pos().replace("s", "a")
    offsets = synset._wordnet_corpus_reader._lemma_pos_offset_map[lemma][pos]
    return f"{lemma}.{pos}.{offsets.index(synset.offset()) + 1:02}"


def domain_preference(domains: Sequence[str], docs: Sequence[Doc], tokens: Tokens) -> Preference:
    preferred = set()
    for doc, (start, _) in zip(docs, tokens.bounds, strict=True):
        for token in doc:
            wordnet = token._.wordnet if Token.has_extension("wordnet") else None
            if wordnet is None:
                raise PsssError(
                    "The domains setting needs spacy-wordnet earlier in the pipeline: install the "
                    "[wordnet] extra, and call nlp.add_pipe('spacy_wordnet') first."
                )
            for synset in wordnet.wordnet_synsets_for_domain(list(domains)):
                preferred.add((start + token.i, load_glossary().ids[sense_name(synset)]))

    def preference(positions: np.ndarray, senses: np.ndarray) -> np.ndarray:
        candidates = zip(positions.tolist(), senses.tolist(), strict=True)
        return DOMAIN_EVIDENCE * np.array([candidate in preferred for candidate in candidates])

    return preference
