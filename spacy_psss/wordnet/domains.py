"""WordNet Domains, as spacy-wordnet and NLTK name them."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..errors import PsssError, needs_extra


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
