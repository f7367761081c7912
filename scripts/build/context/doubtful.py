"""A second round of text for the teacher: the sentences that the bundled network is unsure of."""

import heapq
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import spacy

from spacy_psss.annotate.tokens import with_large_cache
from spacy_psss.progress import progress
from spacy_psss.reading import Review

from ...downloads import Downloads
from ...reviews import read_domains
from .examples import read_examples
from .unlabelled import FIRST_ROUND, label_shards, mixed_texts, review_sentences

SHARDS = 12
COUNTS = {"hotels": 100_000, "products": 60_000, "films": 60_000, "others": 30_000}
"""How many sentences of each source are labelled."""
AGAINST_STARS = 0.4
"""How much it adds to the doubt that a sentence is read against its review's rating."""


def label_doubtful(data: Downloads, teacher_file: Path, folder: Path) -> None:
    first_round = folder.glob(f"{FIRST_ROUND}*.jsonl")
    done = {example.text.strip() for path in first_round for example in read_examples(path)}
    domains = read_domains(data)
    pools = {
        name: dict(_with_unlikely_tones(name, domains[name])) for name in COUNTS.keys() & domains
    }
    in_reviews = set().union(*pools.values())
    pools["others"] = {
        text: "" for text, _ in mixed_texts(data, Random(0)) if text not in in_reviews
    }
    texts = [
        (text, f"doubtful {name}")
        for name, count in COUNTS.items()
        for _, text in heapq.nlargest(count, _doubts(pools[name], done))
    ]
    Random(0).shuffle(texts)
    label_shards([texts[i::SHARDS] for i in range(SHARDS)], teacher_file, folder, "doubtful")


def _with_unlikely_tones(domain: str, reviews: Iterable[Review]) -> Iterator[tuple[str, str]]:
    """Each sentence, and the tone that its review's rating speaks against, if any."""
    middle = 5.5 if domain == "films" else 3
    for text, rating in review_sentences(reviews):
        yield text, "negative" if rating > middle else "positive" if rating < middle else ""


def _doubts(unlikely_tones: dict[str, str], done: set[str]) -> Iterator[tuple[float, str]]:
    nlp = with_large_cache(spacy.blank("en"))
    nlp.add_pipe("psss_emotions", config={"answers": "off"})
    texts = [text for text in unlikely_tones if " ".join(text.split()) not in done]
    for text, doc in zip(texts, nlp.pipe(progress(texts, "Reading", "sentences")), strict=True):
        tones = doc._.tones
        yield 1 - max(tones.values()) + AGAINST_STARS * tones.get(unlikely_tones[text], 0), text
