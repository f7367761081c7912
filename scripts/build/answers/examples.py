"""What the answer model learns from, and what calibrates it."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_psss.answers.network import CLASSES

from .circa import JUDGEMENTS, TRAINING_PARTS, CircaPair, question_hash, read_circa

DIALOGUE = Path(__file__).with_name("dialogue.tsv")
"""Model-written and model-labelled, in the manner of interviews and telephone talk."""
HELD_OUT_EVERY = 20
MAJORITY_SHARE = 0.4
"""Of a target. The rest follows the five judgements, which also say how clear a reply is."""
RETOLD_SHARE = 0.1
THIRD_PERSON = {
    "i'm": "they're", "i am": "they are", "i was": "they were", "i": "they", "you": "they",
    "my": "their", "your": "their", "me": "them", "mine": "theirs", "myself": "themselves",
}  # fmt: skip
PERSON = re.compile(rf"\b(?:{'|'.join(THIRD_PERSON)})\b", re.IGNORECASE)


class Example(NamedTuple):
    question: str
    reply: str
    target: np.ndarray
    """The share of each of CLASSES."""


def circa_examples(path: Path, random: np.random.Generator) -> tuple[list[Example], list[Example]]:
    """The training part, split by question into examples to learn from and to calibrate on."""
    pairs = [pair for pair in read_circa(path, TRAINING_PARTS) if _votes(pair).any()]
    learned, held_out = [], []
    for pair in pairs:
        if question_hash(pair.question) // 5 % HELD_OUT_EVERY:
            learned.append(Example(pair.question, pair.reply, _target(pair)))
        elif pair.label:
            held_out.append(Example(pair.question, pair.reply, _certain(pair.label)))
    return learned + _retold(learned, random), held_out


def dialogue_examples() -> list[Example]:
    with DIALOGUE.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Example(question, reply, _certain(label)) for question, reply, label in rows]


def _retold(examples: list[Example], random: np.random.Generator) -> list[Example]:
    """Circa's speakers talk of themselves. These give opinions on others, as interviews do."""
    retold = []
    for i in random.permutation(len(examples))[: int(RETOLD_SHARE * len(examples))]:
        question, reply = (
            PERSON.sub(lambda match: THIRD_PERSON[match[0].lower()], text)
            for text in examples[i][:2]
        )
        if random.random() < 0.5:
            question = re.sub(
                r"(?i)^(are|is|were|was|will|would|can|have) (they|it|there)\b",
                r"Do you think \2 \1",
                question,
            )
        if random.random() < 0.5 and reply.lower().startswith(("they", "it", "that", "the")):
            reply = f"I think {reply[0].lower()}{reply[1:]}"
        retold.append(Example(question, reply, examples[i].target))
    return retold


def _votes(pair: CircaPair) -> np.ndarray:
    labels = [JUDGEMENTS.get(judgement) for judgement in pair.judgements]
    votes = np.array([labels.count(name) for name in CLASSES], dtype=np.float32)
    return votes * (2 * votes.sum() > len(labels))


def _target(pair: CircaPair) -> np.ndarray:
    shares = _votes(pair) / _votes(pair).sum()
    if not pair.label:
        return shares
    return (1 - MAJORITY_SHARE) * shares + MAJORITY_SHARE * _certain(pair.label)


def _certain(label: str) -> np.ndarray:
    return np.eye(len(CLASSES), dtype=np.float32)[CLASSES.index(label)]
