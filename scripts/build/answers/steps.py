"""The steps that make both answer models. What the work folder holds is not made again."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import srsly
import torch
from scipy.special import softmax

from spacy_psss.answers import model, transformer
from spacy_psss.answers.vocabulary import Vocabulary
from spacy_psss.batching import batches
from spacy_psss.progress import progress
from spacy_psss.storage import pack_strings, read_archive, unpack_strings, write_archive

from ...downloads import Downloads
from . import labelled, unlabelled, variants
from .fitting import Lessons, fit_network, fit_ngrams
from .labelled import Example
from .scales import learn_scale_vectors
from .student import calibrate, encode_examples
from .teacher import fit_adapter
from .words import pretrained_words

SEED = 0
WORDS, TEACHER, LABELS = "words.npz", "teacher.npz", "labels.jsonl"
LABELLED_PAIRS, PAIRS_AT_ONCE = 185_000, 2000
STOCK_QUESTIONS = 14
"""How many questions each stock reply follows, for the default model."""


def choose_words(data: Downloads, work: Path) -> None:
    if (work / WORDS).exists():
        return
    random, folder = _start(data)
    corpora = [
        labelled.circa(folder), labelled.friends(folder), labelled.written(random, 9),
        labelled.stock(random, 1, ["?"]),
    ]  # fmt: skip
    texts = (text for corpus in corpora for example in corpus.learned for text in example[:2])
    words, adjectives, vectors = pretrained_words(texts)
    scales = learn_scale_vectors(
        words[:adjectives], vectors[:adjectives], np.random.default_rng(SEED)
    )
    arrays = {"words": pack_strings(words), "scale_vectors": scales, "pretrained": vectors}
    write_archive(WORDS, work / WORDS, {}, arrays)


def train_teacher(data: Downloads, work: Path) -> None:
    if (work / TEACHER).exists():
        return
    random, folder = _start(data)
    circa = labelled.circa(folder).learned
    examples = (
        circa
        + 3 * labelled.friends(folder).learned
        + labelled.written(random, 1).learned
        + labelled.stock(random, 2, [example.question for example in circa]).learned
        + labelled.off_topic(folder, random, 500)
    )
    arrays = fit_adapter(transformer.Transformer(), examples, random)
    write_archive(transformer.KIND, work / TEACHER, {"examples": len(examples)}, arrays)


def label_pairs(data: Downloads, work: Path) -> None:
    """Goes on from where it was stopped."""
    done = {example[:2] for example in _read_labels(work)}
    if len(done) >= LABELLED_PAIRS:
        return
    pairs = [pair for pair in _new_pairs(data, work) if pair not in done]
    teacher = _load_teacher(work)
    for chosen in batches(
        progress(pairs[: LABELLED_PAIRS - len(done)], "Labelling", "pairs"), PAIRS_AT_ONCE
    ):
        scores = teacher.scores(chosen).round(2).tolist()
        rows = [[*pair, own] for pair, own in zip(chosen, scores, strict=True)]
        srsly.write_jsonl(work / LABELS, rows, append=True, append_new_line=False)


def train_default(data: Downloads, work: Path, output: Path = model.BUNDLED) -> None:
    """Reads the pairs with the bundled lexicon, so it comes after that is built."""
    arrays = read_archive(WORDS, work / WORDS).arrays
    pretrained, vocabulary = arrays.pop("pretrained"), model.AnswerModel(arrays).vocabulary
    lessons, random = _lessons(data, work, vocabulary), np.random.default_rng(SEED)
    arrays |= fit_network(lessons, pretrained, random) | fit_ngrams(lessons, random)
    arrays["mixture"] = calibrate(model.AnswerModel(arrays), vocabulary, _held_out(data))
    write_archive(model.KIND, output, {"examples": len(lessons.targets)}, arrays)


def bundle_adapter(data: Downloads, work: Path, output: Path = transformer.ADAPTER) -> None:
    teacher = _load_teacher(work)
    mixture = calibrate(teacher, model.load_model().vocabulary, _held_out(data))
    header = {"model": transformer.PRETRAINED, "revision": transformer.REVISION}
    write_archive(transformer.KIND, output, header, teacher.arrays | {"mixture": mixture})


def _lessons(data: Downloads, work: Path, vocabulary: Vocabulary) -> Lessons:
    random, folder = _start(data)
    circa, friends = labelled.circa(folder).learned, labelled.friends(folder).learned
    written, made = labelled.written(random, 9).learned, _read_labels(work)
    made += variants.denied(made)
    questions = [example.question for example in circa + 2 * friends]
    padded = [variants.spoken(example, random) for example in written + friends]
    retold = [variants.retold(example, random) for example in circa[::5]]
    stock = labelled.stock(random, STOCK_QUESTIONS, questions).learned
    stock += labelled.off_topic(folder, random, 2000) + labelled.other_values(random, 1500)
    others = 4 * friends + written + 2 * labelled.talk().learned + padded + retold + stock
    examples = circa + others + made
    rows = np.arange(len(examples))
    return Lessons(
        encode_examples(examples, vocabulary),
        np.array([example.target for example in examples], np.float32),
        rows >= len(circa) + len(others),
        np.append(rows, rows[: len(circa)]),
    )


def _held_out(data: Downloads) -> list[list[Example]]:
    random, folder = _start(data)
    circa = labelled.circa(folder).held_out
    stock = labelled.stock(random, 0, [example.question for example in circa]).held_out
    written = labelled.written(random, 1).held_out + stock
    return [circa, labelled.friends(folder).held_out, written, labelled.talk().held_out]


def _load_teacher(work: Path) -> transformer.Transformer:
    teacher = transformer.Transformer()
    teacher.adapt(read_archive(transformer.KIND, work / TEACHER).arrays)
    teacher.network.bfloat16()
    return teacher


def _read_labels(work: Path) -> list[Example]:
    rows: Any = srsly.read_jsonl(work / LABELS) if (work / LABELS).exists() else []
    return [Example(question, reply, softmax(scores)) for question, reply, scores in rows]


def _new_pairs(data: Downloads, work: Path) -> list[unlabelled.Pair]:
    random, folder = _start(data)
    arrays = read_archive(WORDS, work / WORDS).arrays
    words = unpack_strings(arrays["words"])
    space, sentences = (
        unlabelled.Space(words, arrays["pretrained"]),
        unlabelled.read_sentences(data),
    )
    circa, written = labelled.circa(folder).learned, labelled.written(random, 9).learned
    spoken = labelled.friends(folder).learned + labelled.talk().learned
    friends = [e for e in spoken if len(e.question + e.reply) < 140]
    pairs = [
        *unlabelled.crossed(circa, space, random, 56_000),
        *unlabelled.crossed(friends, space, random, 20_000),
        *unlabelled.reworded(friends, sentences, space, random, 14_000),
        *unlabelled.borrowed(friends, sentences, space, random, 6000),
        *unlabelled.shortened(spoken),
        *unlabelled.crossed(written, space, random, 5000),
        *unlabelled.borrowed(circa + friends + written, sentences, space, random, 38_000),
        *unlabelled.reworded(circa + friends + written, sentences, space, random, 45_000),
        *unlabelled.described(
            sentences, words[: len(arrays["scale_vectors"])], space, random, 12_000
        ),
    ]
    distinct = list(dict.fromkeys(pairs))
    return random.sample(distinct, len(distinct))


def _start(data: Downloads) -> tuple[Random, Path]:
    torch.manual_seed(SEED)
    return Random(SEED), data.require("circa", "friends-qia")
