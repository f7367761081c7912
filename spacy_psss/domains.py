"""The `domains` setting: prefer senses that spacy-wordnet files under the given domains."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc, Token

from .errors import PsssError, needs_extra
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


def check_domains(domains: Sequence[str]) -> None:
    """A misspelt domain would silently steer nothing."""
    with needs_extra("wordnet"):
        from spacy_wordnet.wordnet_domains import wordnet_domains_path
    lines = Path(wordnet_domains_path()).read_text(encoding="utf-8").splitlines()
    known = {domain for line in lines for domain in line.split()[1:]}
    for domain in set(domains) - known:
        close = get_close_matches(domain, known, cutoff=0.3)
        raise PsssError(f"There is no WordNet Domain {domain!r}. Closest: {', '.join(close)}.")


def domain_preference(domains: Sequence[str], docs: Sequence[Doc], tokens: Tokens) -> Preference:
    preferred = set()
    for doc, (start, _) in zip(docs, tokens.bounds, strict=True):
        for token in doc:
            wordnet = token._.wordnet if Token.has_extension("wordnet") else None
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
