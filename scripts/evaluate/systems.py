"""This lexicon and its peers behind one interface, each used as its own docs show."""

import math
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import asent  # noqa: F401  (registers its factory)
import spacy
from nrclex import NRCLex
from spacy.language import Language
from textblob import TextBlob
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.wordnet.domains import sense_name

from .words import WordScore

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
DISTILBERT_REVISION = "714eb0fa89d2f80546fda750413ed43d93601a13"
SENTIWORDNET_FILE = "sentiwordnet/SentiWordNet_3.0.0.txt"


@dataclass
class System:
    """A task that a system cannot do is None."""

    name: str
    word: WordScore | None = None
    intensity: WordScore | None = None
    sense: Callable[[Any], float | None] | None = None
    """Takes an NLTK synset."""
    texts: Callable[[Sequence[str]], Iterable[float]] | None = None
    emotions: Callable[[Sequence[str]], Iterable[dict[str, float]]] | None = None
    nlp: Language | None = None
    neutral_within: float = 0.0
    """For a peer: the scores that count as neutral."""
    is_slow: bool = False
    """It reads only a sample of the reviews."""


def lexicon_system(name: str, lexicon: Lexicon, nlp: Language | None = None) -> System:
    def sense(synset: Any) -> float | None:
        return lexicon.orientation(sense_name(synset))

    system = System(name, lexicon.orientation, lexicon.intensity, sense, nlp=nlp)
    if nlp:
        system.texts = lambda texts: (doc._.orientation for doc in nlp.pipe(texts))
        system.emotions = lambda texts: (doc._.emotions for doc in nlp.pipe(texts))
    return system


def peers(wordnet: Any, sentiwordnet: Path) -> list[System]:
    return [_sentiwordnet(wordnet, sentiwordnet), _vader(), _textblob(), _asent(), _nrclex()]


def distilbert_orientations(dtype: str = "float32") -> Callable[[Sequence[str]], list[float]]:
    """The model that transformers' sentiment pipeline uses. It was tuned on SST-2."""
    from transformers import pipeline

    classify = pipeline(
        "text-classification", DISTILBERT, revision=DISTILBERT_REVISION, dtype=dtype, device="cpu"
    )

    def orientations(texts: Sequence[str]) -> list[float]:
        ordered = sorted(set(texts), key=len)
        results: Any = classify(
            ordered, batch_size=32, truncation=True, top_k=None, function_to_apply="none"
        )
        odds = [
            sum(x["score"] * (1 if x["label"] == "POSITIVE" else -1) for x in own)
            for own in results
        ]
        found = dict(zip(ordered, odds, strict=True))
        return [math.tanh(found[text] / 2) for text in texts]

    return orientations


def _word_system(name: str, word: WordScore, text: Callable[[str], float]) -> System:
    return System(name, word, lambda x: abs(word(x) or 0), texts=lambda texts: map(text, texts))


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:['-][a-z]+)*", text.lower())


def _sentiwordnet(wordnet: Any, archive: Path) -> System:
    with zipfile.ZipFile(archive) as files:
        rows = (line.split("\t") for line in files.read(SENTIWORDNET_FILE).decode().splitlines())
    scores = {(r[0], int(r[1])): float(r[2]) - float(r[3]) for r in rows if r[0] in tuple("nvar")}

    def sense(synset: Any) -> float:
        return scores.get((synset.pos().replace("s", "a"), synset.offset()), 0.0)

    @cache
    def word(text: str) -> float:
        weighted = [(1 / rank, sense(s)) for rank, s in enumerate(wordnet.synsets(text), 1)]
        return sum(w * score for w, score in weighted) / (sum(w for w, _ in weighted) or 1)

    system = _word_system("SentiWordNet", word, lambda text: _mean(map(word, _words(text))))
    system.sense = sense
    return system


def _mean(values: Iterable[float]) -> float:
    scored = [value for value in values if value]
    return sum(scored) / (len(scored) or 1)


def _vader() -> System:
    vader = SentimentIntensityAnalyzer()
    system = _word_system(
        "VADER", vader.lexicon.get, lambda x: vader.polarity_scores(x)["compound"]
    )
    system.neutral_within = 0.05  # as its README advises
    return system


def _textblob() -> System:
    def polarity(text: str) -> float:
        return float(TextBlob(text).sentiment.polarity)

    return _word_system("TextBlob", polarity, polarity)


def _asent() -> System:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("asent_en_v1", config={"force": True})

    def polarity(text: str) -> float:
        return float(nlp(text)._.polarity.compound)

    return _word_system("asent", polarity, polarity)


def _nrclex() -> System:
    nrc = NRCLex()

    def counts(text: str) -> dict[str, float]:
        nrc.load_token_list(_words(text))
        return dict(nrc.raw_emotion_scores)

    def polarity(text: str) -> float:
        found = counts(text)
        positive, negative = found.get("positive", 0), found.get("negative", 0)
        return (positive - negative) / (positive + negative or 1)

    system = _word_system("NRCLex", polarity, polarity)
    system.intensity, system.emotions = None, lambda texts: map(counts, texts)
    return system
