"""A second round of text for the teacher: the sentences that the bundled network is unsure of."""

import heapq
from collections.abc import Iterator
from pathlib import Path
from random import Random

import spacy

from spacy_psss.annotate.tokens import with_large_cache
from spacy_psss.progress import progress

from ...downloads import Downloads
from .examples import read_examples
from .rated import rated_texts
from .unlabelled import FIRST_ROUND, LONGEST_REVIEW_SENTENCE, label_shards, mixed_texts, sentences

SHARDS = 12
COUNTS = {"hotels": 100_000, "products": 60_000, "films": 60_000, "others": 30_000}
"""How many sentences of each source are labelled."""
UNLIKELY_TONES = {True: "negative", False: "positive", None: ""}
"""By whether the review was liked."""
AGAINST_STARS = 0.4
"""How much it adds to the doubt that a sentence is read against its review's rating."""


def label_doubtful(data: Downloads, teacher_file: Path, folder: Path) -> None:
    first_round = folder.glob(f"{FIRST_ROUND}*.jsonl")
    done = {example.text.strip() for path in first_round for example in read_examples(path)}
    pools = {
        name: {
            sentence: UNLIKELY_TONES[is_liked]
            for text, is_liked in reviews
            for sentence in sentences([text], LONGEST_REVIEW_SENTENCE)
        }
        for name, reviews in rated_texts(data).items()
        if name in COUNTS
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


def _doubts(unlikely_tones: dict[str, str], done: set[str]) -> Iterator[tuple[float, str]]:
    nlp = with_large_cache(spacy.blank("en"))
    nlp.add_pipe("psss_emotions", config={"answers": "off"})
    texts = [text for text in unlikely_tones if " ".join(text.split()) not in done]
    for text, doc in zip(texts, nlp.pipe(progress(texts, "Reading", "sentences")), strict=True):
        tones = doc._.tones
        yield 1 - max(tones.values()) + AGAINST_STARS * tones.get(unlikely_tones[text], 0), text
