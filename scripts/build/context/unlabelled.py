"""Sentences of many kinds for the teacher to label."""

import importlib
import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.progress import progress

from ...downloads import Downloads
from ...sentence_sets import as_typed
from ..base.corpora import read_semcor
from ..base.wordnet import WordNet, read_wordnet
from . import labelled
from .examples import Example, write_examples
from .held_back import without_cases
from .rated import rated_texts
from .teacher import MOST_WORDS, load_teacher

SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z].)(?<!\b[A-Z][a-z].)\s+|(?<=[a-z][.!?])(?=[A-Z])|\n"
)
DINING = re.compile(
    r"\b(restaurant|food|menu|waiter|waitress|dinner|meal|wine|delicious|tasty|buffet)"
)
TURNING = re.compile(
    r"\b(not|never|no|nothing|without|too|used to|expected|supposed|wish|gone|stopped|fixed|"
    r"instead|hardly|less|only|until|thought|would have|should)\b|n't"
)
"""Sentences that words alone misread often have one of these."""
LONGEST_REVIEW_SENTENCE = 30
"""Words. Short sentences teach more for the teacher's time."""
SHARDS, LABELLED_SHARDS = 24, 15
"""The first round labels this many even samples of the text. The second chooses from the rest."""
FIRST_ROUND = "sample"
LIBRARIES = (
    "numpy",
    "scipy.signal",
    "scipy.optimize",
    "scipy.sparse",
    "scipy.io",
    "sklearn.utils",
    "sklearn.metrics",
    "numpy.testing",
    "numpy.ma",
    "scipy.linalg",
)


def label_text(data: Downloads, teacher_file: Path, folder: Path) -> None:
    random = Random(0)
    texts = list(mixed_texts(data, random))
    random.shuffle(texts)
    shards = [texts[number::SHARDS] for number in range(LABELLED_SHARDS)]
    label_shards(shards, teacher_file, folder, FIRST_ROUND)
    label_shards([list(_shop_sentences(data.folder))], teacher_file, folder, "shops")


def label_shards(
    shards: list[list[tuple[str, str]]], teacher_file: Path, folder: Path, name: str
) -> None:
    """A shard holds (text, source) pairs. One that is in the folder is not labelled again."""
    teacher = load_teacher(teacher_file)
    for number, shard in enumerate(progress(shards, "Labelling", "shards")):
        if not (path := folder / f"{name}-{number:02}.jsonl").exists():
            examples = without_cases(Example.of(*pair) for pair in shard)
            write_examples(
                path, teacher.label([x for x in examples if 0 < len(x.words) <= MOST_WORDS])
            )


def technical_prose() -> Iterator[Example]:
    """Sentences of scientific libraries' documentation, taken to be neutral."""
    members = (x for name in LIBRARIES for x in vars(importlib.import_module(name)).values())
    documents = (
        inspect.getdoc(x) or "" for x in members if inspect.isfunction(x) or inspect.isclass(x)
    )
    paragraphs = (p for text in documents for p in text.split("\n\n") if ">>>" not in p)
    for text in sorted({s for p in paragraphs for s in sentences([" ".join(p.split())], 40)}):
        neutral = [0.0] * len(EMOTIONS)
        yield replace(
            Example.of(text, "technical"),
            tones=[0, 1, 0],
            orientation=0,
            emotions=list(neutral),
            triplets=[],
        )


def sentences(texts: Iterable[str], most_words: int) -> Iterator[str]:
    for text in texts:
        yield from (
            s for s in SENTENCE_BREAK.split(text) if len(s) > 3 and s.count(" ") < most_words
        )


def mixed_texts(data: Downloads, random: Random) -> Iterator[tuple[str, str]]:
    """(text, source)"""
    reviews = {
        name: list(sentences((text for text, _ in own), LONGEST_REVIEW_SENTENCE))
        for name, own in rated_texts(data).items()
    }
    wordnet, folder = read_wordnet(data["wordnet"]), data.folder
    semcor = (
        " ".join(w.text for w in s) for part in read_semcor(data["semcor"], wordnet) for s in part
    )
    dining = [text for text in reviews["hotels"] if DINING.search(text)]
    draws: dict[str, tuple[Iterable[str], int]] = {
        "films": (reviews["films"], 85_000),
        "hotels": (reviews["hotels"], 80_000),
        "dining": (dining, 25_000),
        "products": (reviews["products"], 115_000),
        "turning": (filter(TURNING.search, reviews["hotels"] + reviews["products"]), 45_000),
        "apps": (reviews["apps"], 16_000),
        "semcor": ((as_typed(text.replace("_", " ")) for text in semcor), 12_000),
        "wordnet": ((text for synset in wordnet.synsets for text in synset.examples), 30_000),
        "goemotions": (_of(labelled.goemotions(folder)), 43_000),
        "xed": (_of(labelled.xed(folder)), 14_000),
        "emobank": (_of(labelled.emobank(folder)), 8_000),
        "oats": (_of(labelled.oats(folder)), 13_000),
        "sst": (_of(labelled.sst(folder, phrases=False)), 8_500),
        "dynasent": (_of(labelled.dynasent(folder)), 4_000),
        "brighter": (_of(labelled.brighter(folder)), 2_700),
        "dishes": (_with_other_dishes(folder, wordnet, random), 8_000),
    }
    for source, (own, count) in draws.items():
        distinct = sorted(set(own))
        yield from ((text, source) for text in random.sample(distinct, min(count, len(distinct))))


def _shop_sentences(data: Path) -> Iterator[tuple[str, str]]:
    """People marked only their opinions, and no other corpus has today's reviews of goods."""
    examples = (x for name in ("DMASTE", "laptops") for x in labelled.opinions(data, name))
    texts = {as_typed(" ".join(x.words).replace(" 't", "'t").replace(" - ", "-")) for x in examples}
    return ((text, "shops") for text in sorted(texts))


def _of(examples: Iterable[Example]) -> Iterator[str]:
    return (example.text for example in examples)


def _with_other_dishes(data: Path, wordnet: WordNet, random: Random) -> Iterator[str]:
    """No corpus here is of restaurants, so their few sentences get other foods from WordNet."""
    foods = sorted({x for s in wordnet.synsets if s.category == "noun.food" for x in s.lemmas[:1]})
    known = {word for food in foods for word in food.split()[-1:]}
    for example in list(labelled.opinions(data, "restaurants")) * 12:
        words = [
            random.choice(foods) if w.lower().removesuffix("s") in known else w
            for w in example.words
        ]
        yield as_typed(" ".join(words))
