"""The labelled pairs that both answer models learn from, and those held out to calibrate them.

The tables in this folder are model-written and model-labelled. In a cell, "|" parts
alternatives. A stock reply means the same after any question of the kinds that it names.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from spacy_psss.answers.verdicts import CLASSES

from .corpora import TRAINING_PARTS, JudgedPair, read_circa, read_friends, read_table, text_hash

FOLDER = Path(__file__).parent
HELD_OUT_EVERY = {"circa": 16, "friends": 6, "written": 7, "stock": 10}
MAJORITY_SHARE = 0.4
"""Of a target. The rest follows the single judgements, which also say how clear a reply is."""
SHORTEST_TOPIC_WORD = 6


class Example(NamedTuple):
    """A pair to learn from."""

    question: str
    reply: str
    target: np.ndarray
    """The share of each of CLASSES."""


class Corpus(NamedTuple):
    """One kind of dialogue. No held-out question or stock reply is among those learned."""

    learned: list[Example]
    held_out: list[Example]


def certain(label: str) -> np.ndarray:
    return np.eye(len(CLASSES), dtype=np.float32)[CLASSES.index(label)]


def circa(data: Path) -> Corpus:
    pairs = read_circa(data, TRAINING_PARTS)
    return _split(pairs, [_is_held_out(pair.question, "circa") for pair in pairs])


def friends(data: Path) -> Corpus:
    pairs = read_friends(data, "train")
    return _split(pairs, [_is_held_out(pair.setting, "friends") for pair in pairs])


def written(random: Random, wordings: int) -> Corpus:
    """Each reply of dialogue/, after up to `wordings` of its question's wordings."""
    corpus = Corpus([], [])
    for row in _dialogue():
        questions = row["questions"].split("|")
        is_held_out = _is_held_out(questions[0], "written")
        count = 1 if is_held_out else min(wordings, len(questions))
        corpus[is_held_out].extend(
            Example(question, reply, target)
            for reply, target in _replies(row)
            for question in random.sample(questions, count)
        )
    return corpus


def talk() -> Corpus:
    """Spoken dialogue. All telephone talk is held out, to show how sure a model may be of a kind
    of dialogue that it has never met."""
    corpus = Corpus([], [])
    for path in sorted(FOLDER.glob("talk/*.tsv")):
        corpus[path.stem == "phone"].extend(
            Example(row["questions"], *reply) for row in read_table(path) for reply in _replies(row)
        )
    return corpus


def stock(random: Random, times: int, others: Sequence[str]) -> Corpus:
    """Each stock reply, `times` times. One that suits most kinds also follows `others`."""
    corpus, dialogue = Corpus([], []), _dialogue()
    for row in read_table(FOLDER / "stock_replies.tsv"):
        kinds = row["kinds"].split()
        fitting = [
            q for own in dialogue if own["kind"] in kinds for q in own["questions"].split("|")
        ]
        questions = [q for q in fitting if not _is_held_out(q, "written")]
        pools = [questions, others] if {"offer", "fact"} <= set(kinds) else [questions]
        for reply in row["replies"].split("|"):
            is_held_out = reply.count(" ") > 1 and _is_held_out(reply, "stock")
            corpus[is_held_out].extend(
                Example(random.choice(random.choice(pools)), reply, certain(row["answer"]))
                for _ in range(2 if is_held_out else times)
            )
    return corpus


def other_values(random: Random, count: int) -> list[Example]:
    """Replies that name the colour, day or the like that was asked about, or another one."""
    examples = []
    for row in random.choices(read_table(FOLDER / "values.tsv"), k=count):
        question, reply = (random.choice(row[part].split("|")) for part in ("questions", "replies"))
        asked, other = random.sample(row["values"].split("|"), 2)
        replied, label = (asked, "yes") if random.random() < 0.4 else (other, "no")
        examples.append(Example(question.format(asked), reply.format(replied), certain(label)))
    return examples


def off_topic(data: Path, random: Random, count: int) -> list[Example]:
    """Replies of Circa that name their own question's topic, after a question on something else."""
    pairs = [p for p in read_circa(data, TRAINING_PARTS) if not _is_held_out(p.question, "circa")]
    on_topic = [pair for pair in pairs if _topics(pair.question) & _topics(pair.reply)]
    questions = [(example.question, "") for example in written(random, 1).learned]
    questions += [(pair.question, pair.setting) for pair in random.sample(pairs, len(pairs) // 10)]

    def draw() -> Iterator[Example]:
        for _ in range(count if on_topic else 0):
            (question, setting), pair = random.choice(questions), random.choice(on_topic)
            if setting != pair.setting and not _topics(question) & _topics(pair.reply):
                yield Example(question, pair.reply, certain("uncertain"))

    return list(draw())


def _dialogue() -> list[dict[str, str]]:
    return [row for path in sorted(FOLDER.glob("dialogue/*.tsv")) for row in read_table(path)]


def _replies(row: dict[str, str]) -> list[tuple[str, np.ndarray]]:
    return [(x, certain(label)) for label in CLASSES for x in row[label].split("|") if x]


def _topics(text: str) -> set[str]:
    words = (word.strip(".,?!") for word in text.lower().split())
    return {word for word in words if len(word) >= SHORTEST_TOPIC_WORD}


def _is_held_out(key: str, kind: str) -> bool:
    return not text_hash(key) // 5 % HELD_OUT_EVERY[kind]


def _split(pairs: list[JudgedPair], are_held_out: list[bool]) -> Corpus:
    corpus = Corpus([], [])
    for pair, is_held_out in zip(pairs, are_held_out, strict=True):
        if not is_held_out:
            target = np.mean([certain(label) for label in pair.judgements], axis=0)
            if pair.label:
                target += MAJORITY_SHARE * (certain(pair.label) - target)
            corpus.learned.append(Example(pair.question, pair.reply, target))
        elif pair.label:
            corpus.held_out.append(Example(pair.question, pair.reply, certain(pair.label)))
    return corpus
