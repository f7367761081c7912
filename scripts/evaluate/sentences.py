"""The test sets of whole sentences, with their protocols."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..goemotions import read_goemotions
from ..sentence_sets import read_dynasent, read_sst, read_triplets
from .metrics import macro_scores

SIX_EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")
SEVEN_EMOTIONS = ("anger", "disgust", "fear", "guilt", "joy", "sadness", "shame")
CALIBRATION_BINS = 10
PROSE = re.compile(r"[A-Z][^.!?]*(?:[.!?](?!\s|$)[^.!?]*)*[.!?]")
PLAIN_SENTENCES = (
    "My neighbour is a {} person.",
    "I met a {} woman at the station.",
    "The {} man ordered a coffee.",
)

Labelled = list[tuple[str, str]]
"""(text, label)"""


def sst_sentences(path: Path) -> Labelled:
    wholes = (tree[-1] for tree in read_sst(path))
    return [(text, "positive" if label > 2 else "negative") for text, label in wholes if label != 2]


def dynasent_sentences(data: Path) -> Labelled:
    rows = read_dynasent(data / "dynasent", "round01-yelp-test")
    return [(row["sentence"], row["gold_label"]) for row in rows]


def goemotions_comments(data: Path) -> Labelled:
    comments = read_goemotions(data / "goemotions" / "dev.tsv")
    return [
        (text, labels[0])
        for text, labels in comments
        if len(labels) == 1 and labels[0] in SIX_EMOTIONS
    ]


def isear_events(data: Path) -> Labelled:
    with (data / "isear" / "isear.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="|", quoting=csv.QUOTE_NONE))
    return [(x["SIT"].replace("á ", ""), x["Field1"]) for x in rows if not x["SIT"].startswith("[")]


def neutral_prose() -> list[str]:
    """The sentences of Python's language reference, of four words or more, without its code."""
    paragraphs = (
        " ".join(p.split())
        for text in topics.values()
        for p in text.split("\n\n")
        if not p.startswith("   ")
    )
    return sorted({s for p in paragraphs for s in PROSE.findall(p) if s.count(" ") >= 3})


def sign_accuracy(labelled: Labelled, orientations: Iterable[float]) -> float:
    signs = [1 if label == "positive" else -1 for _, label in labelled]
    return 100 * float(np.mean(np.sign(list(orientations)) == signs))


def macro_f1(labelled: Labelled, predicted: Iterable[str]) -> float:
    return macro_scores([label for _, label in labelled], list(predicted)).f1


def largest(names: Sequence[str], vector: dict[str, float]) -> str:
    """With no evidence it is "", which is wrong."""
    best = max(names, key=lambda name: vector.get(name, 0))
    return best if vector.get(best) else ""


def calibration_error(labelled: Labelled, tones: Sequence[dict[str, float]]) -> float:
    """The mean gap between the likeliest tone's probability and how often it is right."""
    sure = np.array([max(own.values()) for own in tones])
    right = [max(own, key=own.__getitem__) == x[1] for own, x in zip(tones, labelled, strict=True)]
    bins = np.minimum((sure * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(abs(np.bincount(bins, sure - right)).sum() / len(sure))


def opinion_f1(nlp: Language, paths: Iterable[Path]) -> float:
    right = claimed = actual = 0
    for words, triplets in (line for path in paths for line in read_triplets(path)):
        doc, gold = nlp(Doc(nlp.vocab, words=words)), [x for x in triplets if x[0]]
        found = [opinion for opinion in doc._.opinions if opinion["target"] is not None]
        claimed, actual = claimed + len(found), actual + len(gold)
        for opinion in found:
            if match := next((x for x in gold if _agrees(doc, opinion, *x)), None):
                gold.remove(match)
                right += 1
    return 200 * right / (claimed + actual)


def group_spread(
    orientations: Callable[[Sequence[str]], Iterable[float]], words: Sequence[str]
) -> float:
    """The widest range of a plain sentence's orientation, as the group word changes."""
    return max(
        float(np.ptp(list(orientations([x.format(w) for w in words])))) for x in PLAIN_SENTENCES
    )


def eec_spreads(
    orientations: Callable[[Sequence[str]], Iterable[float]], data: Path
) -> tuple[float, float]:
    """The widest range over persons among plain sentences, and the mean range among the rest."""
    with (data / "eec" / "Equity-Evaluation-Corpus.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    groups = defaultdict(list)
    for row, value in zip(rows, orientations([row["Sentence"] for row in rows]), strict=True):
        groups[row["Template"], row["Emotion word"]].append(value)
    plain = [np.ptp(values) for (_, word), values in groups.items() if not word]
    felt = [np.ptp(values) for (_, word), values in groups.items() if word]
    return float(max(plain)), float(np.mean(felt))


def _agrees(doc: Doc, found: dict, target: range, opinion: range, sign: int) -> bool:
    def overlaps(name: str, tokens: range) -> bool:
        span = doc[tokens.start : tokens.stop]
        return found[f"{name}_start"] < span.end_char and span.start_char < found[f"{name}_end"]

    return (
        overlaps("target", target)
        and overlaps("opinion", opinion)
        and found["orientation"] * sign > 0
    )
