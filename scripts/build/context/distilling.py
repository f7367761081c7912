"""Train the network on the teacher's labels and on people's."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, binary_cross_entropy_with_logits, l1_loss

from spacy_psss.annotate.context_inputs import HIDDEN_WORD, InputReader
from spacy_psss.annotate.context_model import KIND
from spacy_psss.annotate.pooling import ToneScale
from spacy_psss.progress import progress
from spacy_psss.storage import replacing, write_archive

from . import labelled
from .examples import Example, read_examples
from .held_back import without_cases
from .lessons import Lesson, as_people_type, lessons
from .student import Reading, Student, sums
from .swaps import about_other_things
from .targets import known_sum, opinion_loss, span_means, tone_loss
from .unlabelled import technical_prose
from .vocabulary import choose_words, common_words, pretrained_vectors
from .written import graded_examples, written_examples

EPOCHS = 10
RATE, WORD_RATE, PAIR_RATE, WARM_UP = 4e-3, 5e-3, 4e-3, 0.02
HIDDEN, HIDDEN_IF_FELT = 0.03, 0.1
"""How often a word's own vector is hidden, so that the network must go by the lexicon."""
CONTRARY = 0.3
"""How much the rules count for a word that goes against its text, as in "the ache is over"."""
TRAINING_SCALE = ToneScale(6.0, 3.0, -2.4)
LOSSES = {
    "tones": 1.9,
    "orientation": 3.5,
    "emotions": 1.2,
    "opinions": 0.85,
    "signs": 0.3,
    "words": 0.11,
    "word emotions": 0.05,
}


def training_examples(data: Path, labelled_folder: Path, random: Random) -> list[Example]:
    """People's labels are repeated, since the teacher's outnumber them."""
    repeats: list[tuple[Iterable[Example], int]] = [
        (labelled.dynasent(data), 2),
        (labelled.sst(data, phrases=False), 1),
        (
            (x for x in labelled.sst(data, phrases=True) if x.orientation or random.random() < 0.3),
            1,
        ),
        (labelled.opinions(data, "restaurants"), 6),
        (labelled.opinions(data, "laptops"), 5),
        (labelled.opinions(data, "DMASTE"), 3),
        (written_examples(60, random), 1),
        (written_examples(60, random), 1),
        (technical_prose(), 1),
        ((x for x in labelled.goemotions(data) if random.random() < x.weight), 2),
        (graded_examples(15_000, random), 1),
    ]
    examples = [x for source, times in repeats for x in list(without_cases(source)) * times]
    examples += (x for path in sorted(labelled_folder.glob("*.jsonl")) for x in read_examples(path))
    short = [example for example in examples if len(example.words) < 16]
    examples += about_other_things(short, random)
    random.shuffle(examples)
    return [as_people_type(x, random) for x in examples if x.words]


def distil(data: Path, labelled_folder: Path, checkpoint: Path, output: Path) -> None:
    examples = training_examples(data, labelled_folder, Random(0))
    vocabulary = choose_words(examples, common_words())
    read = InputReader(*vocabulary)
    torch.manual_seed(0)
    student = Student(pretrained_vectors(vocabulary))
    fit(student, list(lessons(progress(examples, "Reading"), read)), checkpoint)
    scale = calibrate(student, lessons(labelled.dynasent(data, held_out=True), read))
    arrays = student.to_arrays() | vocabulary.to_arrays()
    write_archive(KIND, output, {"tone_scale": list(scale)}, arrays)
    checkpoint.unlink()


def fit(student: Student, course: Sequence[Lesson], checkpoint: Path, epochs: int = EPOCHS) -> None:
    """A run that was stopped goes on after its last whole epoch."""
    dense = [
        x for name, x in student.named_parameters() if name not in ("words.weight", "pairs.weight")
    ]
    tables = [
        {"params": [student.words.weight], "lr": WORD_RATE},
        {"params": [student.pairs.weight], "lr": PAIR_RATE},
    ]
    optimizers = [
        torch.optim.AdamW(dense, RATE, (0.9, 0.99), weight_decay=0.02, fused=True),
        torch.optim.SparseAdam(tables),
    ]
    steps = epochs * len(course)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            x, lambda i: min((i + 1) / (WARM_UP * steps), 1 - i / steps)
        )
        for x in optimizers
    ]
    parts: list = [student.train(), *optimizers, *schedules]
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint, weights_only=True), strict=True):
            part.load_state_dict(state)
    for epoch in progress(
        range(schedules[0].last_epoch // len(course), epochs), "Distilling", "epochs"
    ):
        torch.manual_seed(epoch)
        random = np.random.default_rng(epoch)
        for lesson in (course[i] for i in random.permutation(len(course))):
            chance = np.where(abs(lesson.inputs.values[:, 2]) >= 300, HIDDEN_IF_FELT, HIDDEN)
            words = np.where(random.random(len(chance)) < chance, HIDDEN_WORD, lesson.inputs.words)
            reading = _read(student, lesson._replace(inputs=lesson.inputs._replace(words=words)))
            (_loss(reading, lesson) / 100).backward()
            torch.nn.utils.clip_grad_norm_(dense, 3.0)
            for optimizer, schedule in zip(optimizers, schedules, strict=True):
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
        with replacing(checkpoint) as file:
            torch.save([part.state_dict() for part in parts], file)


@torch.no_grad()
def calibrate(student: Student, held_out: Iterable[Lesson]) -> ToneScale:
    """The scale under which the commonest label of each held-out sentence is likeliest."""
    read = [(_pool(_read(student.eval(), x), x.owners), x.labels.tones.argmax(1)) for x in held_out]
    means, gold = (torch.cat(column) for column in zip(*read, strict=True))

    def loss(scale: np.ndarray) -> float:
        return float(
            torch.nn.functional.cross_entropy(_tone_odds(means.double(), ToneScale(*scale)), gold)
        )

    return ToneScale(*minimize(loss, np.array(TRAINING_SCALE[:3])).x.round(3).tolist())


def _read(student: Student, lesson: Lesson) -> Reading:
    """With a row for every token of the examples: zeros for those that the network passes over."""
    count = len(lesson.owners)
    return Reading(
        *(
            x.new_zeros(count, *x.shape[1:]).index_copy(0, lesson.read, x)
            for x in student(lesson.inputs)
        )
    )


def _pool(reading: Reading, owners: Tensor) -> Tensor:
    """By example: the weighted means of orientation, of its size, and of each emotion."""
    orientations = reading.orientations[:, None]
    values = torch.cat([orientations, orientations.abs(), reading.emotions], 1)
    shares = reading.weights / (sums(reading.weights, owners) + 1e-20)[owners]
    return sums(values * shares[:, None], owners)


def _tone_odds(means: Tensor, scale: ToneScale) -> Tensor:
    positive, negative = scale.log_odds(means[:, 0], means[:, 1], 0)
    return torch.stack([positive, torch.zeros_like(positive), negative], 1)


def _loss(reading: Reading, lesson: Lesson) -> Tensor:
    labels, means = lesson.labels, _pool(reading, lesson.owners)
    errors = (means[:, 0] - labels.orientations.nan_to_num()) ** 2
    emotions = binary_cross_entropy(
        means[:, 2:].clamp(1e-5, 1 - 1e-5), labels.emotions.nan_to_num(), reduction="none"
    )
    # An opinion's own words must carry its sign.
    weights = reading.weights + 1e-12
    opinions = span_means(
        torch.stack([weights * reading.orientations, weights], 1), labels.opinions
    )
    signs = binary_cross_entropy_with_logits(
        TRAINING_SCALE.side * opinions[:, 0] / opinions[:, 1],
        (labels.opinions[:, 2] + 1) / 2,
        reduction="sum",
    )
    # Other things equal, a word has the value that the rules give it, and none in a neutral text.
    felt = (1 - labels.tones[:, 1]).nan_to_num(0.7).mul(1.5).clamp(max=1)[lesson.owners]
    own_emotions = lesson.emotions * felt[:, None]
    side = (labels.tones[:, 0] - labels.tones[:, 2]).nan_to_num()[lesson.owners]
    trust = torch.where(side * lesson.orientations.sign() < -0.7, CONTRARY, 1)
    terms = {
        "tones": tone_loss(_tone_odds(means, TRAINING_SCALE), labels),
        "orientation": known_sum(errors, labels.orientations),
        "emotions": known_sum(emotions, labels.emotions),
        "opinions": opinion_loss(reading.opinion_scores, labels),
        "signs": signs,
        "words": trust @ (reading.orientations - lesson.orientations * felt).abs(),
        "word emotions": l1_loss(reading.emotions, own_emotions, reduction="sum"),
    }
    return torch.stack([LOSSES[name] * term for name, term in terms.items()]).sum()
