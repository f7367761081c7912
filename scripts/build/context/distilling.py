"""Train the network on the teacher's labels and on people's."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from scipy.optimize import minimize

from spacy_psss.annotate.context_inputs import HIDDEN_WORD, InputReader
from spacy_psss.annotate.context_model import KIND
from spacy_psss.annotate.pooling import ToneScale
from spacy_psss.progress import progress
from spacy_psss.storage import read_archive, replacing, write_archive

from ...downloads import Downloads
from . import labelled
from .examples import Example, read_examples
from .graded import ended_examples, graded_examples
from .held_back import without_cases, without_their_phrases
from .lessons import Lesson, as_people_type, lessons
from .losses import TRAINING_SCALE, lesson_loss, pool, read_lesson, tone_odds
from .rated import rated_examples
from .student import Student
from .swaps import about_other_things
from .unlabelled import technical_prose
from .vocabulary import Vocabulary, choose_words, common_words, pretrained_vectors
from .written import literal_examples, written_examples, written_sentences

EPOCHS = 13
REFINING_EPOCHS, REFINING_PACE, REFINING_EVERY = 3, 0.15, 2
"""Refining reads one in this many of the teacher's files."""
RATE, WARM_UP = 5e-3, 0.02
HIDDEN, HIDDEN_IF_FELT = 0.04, 0.1
"""How often a word's own vector is hidden, so that the network must go by the lexicon."""


def training_examples(
    downloads: Downloads, labelled_folder: Path, random: Random, every: int = 1
) -> list[Example]:
    """People's labels are repeated, since the teacher's outnumber them."""
    data = downloads.folder
    repeats: list[tuple[Iterable[Example], int]] = [
        (labelled.dynasent(data), 7),
        (labelled.sst(data, phrases=False), 2),
        (
            (x for x in labelled.sst(data, phrases=True) if x.orientation or random.random() < 0.3),
            1,
        ),
        (labelled.opinions(data, "restaurants"), 9),
        (labelled.opinions(data, "laptops"), 8),
        (labelled.opinions(data, "DMASTE"), 6),
        (written_examples(60, random), 1),
        (written_examples(60, random), 1),
        (without_their_phrases(written_sentences()), 4),
        (without_their_phrases(literal_examples(random)), 2),
        (without_their_phrases(ended_examples(5000, random)), 1),
        (rated_examples(downloads, random), 1),
        (technical_prose(), 1),
        ((x for x in labelled.goemotions(data) if random.random() < x.weight), 5),
        (graded_examples(36_000, random), 1),
    ]
    examples = [x for source, times in repeats for x in list(without_cases(source)) * times]
    paths = sorted(labelled_folder.glob("*.jsonl"))[::every]
    examples += (x for path in paths for x in read_examples(path))
    short = [example for example in examples if len(example.words) < 16]
    examples += about_other_things(short, random)
    random.shuffle(examples)
    return [as_people_type(x, random) for x in examples if x.words]


def distil(data: Downloads, labelled_folder: Path, checkpoint: Path, output: Path) -> None:
    examples = training_examples(data, labelled_folder, Random(0))
    vocabulary = choose_words(examples, common_words())
    torch.manual_seed(0)
    student = Student(pretrained_vectors(vocabulary))
    _teach(student, vocabulary, examples, data, checkpoint, output)


def refine(data: Downloads, labelled_folder: Path, checkpoint: Path, model: Path) -> None:
    """Go on training a stored network, briefly and gently: after a change of lexicon or labels."""
    examples = training_examples(data, labelled_folder, Random(2), REFINING_EVERY)
    arrays = read_archive(KIND, model).arrays
    vocabulary = Vocabulary.from_arrays(arrays).with_people_first()
    torch.manual_seed(0)
    student = Student.from_arrays(arrays)
    _teach(student, vocabulary, examples, data, checkpoint, model, REFINING_EPOCHS, REFINING_PACE)


def _teach(
    student: Student,
    vocabulary: Vocabulary,
    examples: list[Example],
    data: Downloads,
    checkpoint: Path,
    output: Path,
    epochs: int = EPOCHS,
    pace: float = 1,
) -> None:
    read = InputReader(*vocabulary)
    torch.set_flush_denormal(True)  # tiny gradients are slow to multiply
    fit(student, list(lessons(progress(examples, "Reading"), read)), checkpoint, epochs, pace)
    scale = calibrate(student, lessons(labelled.dynasent(data.folder, held_out=True), read))
    arrays = student.to_arrays() | vocabulary.to_arrays()
    write_archive(KIND, output, {"tone_scale": list(scale)}, arrays)
    checkpoint.unlink()


def fit(
    student: Student, course: Sequence[Lesson], checkpoint: Path, epochs: int, pace: float = 1
) -> None:
    """`pace` scales all rates. A run that was stopped goes on after its last whole epoch."""
    optimizer = torch.optim.AdamW(
        student.parameters(), RATE, (0.9, 0.99), weight_decay=0.02, fused=True
    )
    steps = epochs * len(course)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda i: pace * min((i + 1) / (WARM_UP * steps), 1 - i / steps)
    )
    parts: list = [student.train(), optimizer, schedule]
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint, weights_only=True), strict=True):
            part.load_state_dict(state)
    for epoch in progress(
        range(schedule.last_epoch // len(course), epochs), "Distilling", "epochs"
    ):
        torch.manual_seed(epoch)
        random = np.random.default_rng(epoch)
        for number in random.permutation(len(course)):
            lesson = _with_hidden_words(course[number], random)
            (lesson_loss(read_lesson(student, lesson), lesson) / 100).backward()
            torch.nn.utils.clip_grad_norm_(student.parameters(), 3.0)
            for table in (student.words, student.pairs):
                table.step(float(schedule.get_last_lr()[0]) / RATE)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        with replacing(checkpoint) as file:
            torch.save([part.state_dict() for part in parts], file)


@torch.no_grad()
def calibrate(student: Student, held_out: Iterable[Lesson]) -> ToneScale:
    """The scale under which the commonest label of each held-out sentence is likeliest."""
    read = [(pool(read_lesson(student.eval(), x), x), x.labels.tones.argmax(1)) for x in held_out]
    means, gold = (torch.cat(column) for column in zip(*read, strict=True))

    def loss(scale: np.ndarray) -> float:
        return float(
            torch.nn.functional.cross_entropy(tone_odds(means.double(), ToneScale(*scale)), gold)
        )

    return ToneScale(*minimize(loss, np.array(TRAINING_SCALE[:3])).x.round(3).tolist())


def _with_hidden_words(lesson: Lesson, random: np.random.Generator) -> Lesson:
    inputs = lesson.inputs
    chances = np.where(abs(inputs.values[:, 2]) >= 300, HIDDEN_IF_FELT, HIDDEN)
    words = np.where(random.random(len(chances)) < chances, HIDDEN_WORD, inputs.words)
    return lesson._replace(inputs=inputs._replace(words=words))
