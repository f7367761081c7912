"""The fits of the default model's network and n-grams, and of a model's calibration."""

from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy, embedding_bag

from spacy_psss.answers.calibration import CUES, mix, observe
from spacy_psss.answers.inputs import NGRAM_BITS, TOKEN_SIGNALS, Inputs
from spacy_psss.answers.model import ngram_scale
from spacy_psss.answers.network import LAYERS, WIDTH, forward
from spacy_psss.answers.reading import GROUNDS, Reading
from spacy_psss.answers.verdicts import CLASSES
from spacy_psss.answers.vocabulary import PADDING, SPECIAL_ROWS, UNKNOWN
from spacy_psss.progress import progress

from ..quantising import quantize

EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 10, 128, 3.5e-3, 0.05
INPUT_SCALE = 7.5
DROPOUT, WORD_DROPOUT, OWN_VECTOR_DROPOUT = 0.05, 0.03, 0.2
LEXICON_DROPOUT = 0.15
"""The share of examples seen without orientations, since users' lexicons differ from ours."""
ADVERSARIAL_STEP = 2.0
"""Each batch is learned again with its vectors moved this far, the way that hurts most."""
NGRAM_EPOCHS, NGRAM_RATE, NGRAM_WEIGHT = 2, 0.15, 0.3
USUAL_MIXTURE = (0.7, *[0.0] * (CUES + len(CLASSES)))
MIXTURE_PENALTY = 10.0


class Lessons(NamedTuple):
    """What the default model learns from."""

    inputs: Inputs
    targets: np.ndarray
    """(examples, CLASSES)"""
    is_made: np.ndarray
    """(examples,): put together by us and labelled by the teacher.

    Such replies miss the point more often than real ones, so they get a bias of their own.
    """
    epoch: np.ndarray
    """The examples of one epoch, with those that count more repeated."""


def fit_network(
    lessons: Lessons, pretrained: np.ndarray, random: np.random.Generator
) -> dict[str, np.ndarray]:
    """A word's vector is a projection of its row of `pretrained`, plus one of its own."""
    table = torch.from_numpy(np.pad(pretrained, ((SPECIAL_ROWS, 0), (0, 0)))) * INPUT_SCALE
    inputs = Inputs(*map(torch.from_numpy, lessons.inputs))
    targets, is_made = torch.from_numpy(lessons.targets), torch.from_numpy(lessons.is_made)
    seen = table[inputs.rows.unique()]
    weights = {"own": torch.zeros(len(table), WIDTH), "made": torch.zeros(len(CLASSES))}
    weights["projection"] = torch.linalg.eigh(seen.T @ seen)[1][:, -WIDTH:].contiguous() * 0.7
    for name, (fan_in, fan_out) in LAYERS.items():
        weights[name] = torch.empty(fan_in, fan_out).uniform_(-1, 1) * fan_in**-0.5
        weights[f"{name}_bias"] = torch.zeros(fan_out)
    parameters = [weight.requires_grad_() for weight in weights.values()]
    optimizer = torch.optim.AdamW(parameters, weight_decay=WEIGHT_DECAY, fused=True)
    layers = [weight for name, weight in weights.items() if name != "own"]
    lengths = (lessons.inputs.rows != PADDING).sum(axis=1)
    steps = _batches(lessons.epoch, lengths, EPOCHS, random)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, len(steps), pct_start=0.1, anneal_strategy="linear",
        cycle_momentum=False,
    )  # fmt: skip
    by_lexicon = [TOKEN_SIGNALS.index("orientation"), TOKEN_SIGNALS.index("strength")]
    for chosen in progress(steps, "Training answers", "batches"):
        length = lengths[chosen].max()
        by_token = (inputs.rows[chosen, :length], inputs.token_signals[chosen, :length])
        batch = Inputs(*by_token, inputs.signals[chosen], None)
        batch.token_signals[..., by_lexicon] *= _kept(LEXICON_DROPOUT, len(chosen), 1, 1)
        words = torch.where(_kept(WORD_DROPOUT, *batch.rows.shape), batch.rows, UNKNOWN)
        distinct, places = words.unique(return_inverse=True)
        own = weights["own"][distinct] * _kept(OWN_VECTOR_DROPOUT, len(distinct), 1)
        vectors = torch.embedding(table[distinct] @ weights["projection"] + own, places)
        optimizer.zero_grad()
        vectors.backward(_learn(weights, vectors, batch, targets[chosen], is_made[chosen]))
        torch.nn.utils.clip_grad_norm_(layers, 1.0)  # one wild step can silence a layer for good
        optimizer.step()
        schedule.step()
    arrays = {name: weight.detach().numpy() for name, weight in weights.items() if name != "made"}
    own_vectors = arrays.pop("own") * (1 - OWN_VECTOR_DROPOUT)
    arrays["vectors"], step = quantize(table.numpy() @ arrays.pop("projection") + own_vectors)
    return arrays | {"vector_step": np.array(step, np.float32)}


def fit_ngrams(lessons: Lessons, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Logistic regression on the hashed n-grams, weighted for adding to the network's scores."""
    ngrams, scales = map(torch.from_numpy, (lessons.inputs.ngrams, ngram_scale(lessons.inputs)))
    targets, is_made = torch.from_numpy(lessons.targets), torch.from_numpy(lessons.is_made)
    table = torch.zeros(2**NGRAM_BITS, len(CLASSES), requires_grad=True)
    biases = torch.zeros(2, len(CLASSES), requires_grad=True)
    optimizer = torch.optim.Adagrad([table, biases], NGRAM_RATE, initial_accumulator_value=0.1)
    for chosen in _batches(lessons.epoch, np.zeros(len(targets)), NGRAM_EPOCHS, random):
        sums = embedding_bag(ngrams[chosen], table, mode="sum", padding_idx=0)
        scores = sums * scales[chosen] + biases[is_made[chosen].long()]
        optimizer.zero_grad()
        cross_entropy(scores, targets[chosen], reduction="sum").backward()
        optimizer.step()
    weights, step = quantize(table.detach().numpy() * NGRAM_WEIGHT)
    return {"ngrams": weights, "ngram_step": np.array(step, np.float32)}


def fit_mixture(
    scores: np.ndarray, readings: list[Reading], targets: np.ndarray, importance: np.ndarray
) -> np.ndarray:
    """For each of GROUNDS, a row of the weights that make the probabilities true.

    `scores` and `targets` are (readings, CLASSES), and `importance` is (readings,).
    """
    grounds = [reading.ground for reading in readings]
    observed = [torch.tensor(x) for x in (scores, *observe(readings))]
    shared = torch.tensor(USUAL_MIXTURE, dtype=torch.double, requires_grad=True)
    own = torch.zeros(len(GROUNDS), len(shared), dtype=torch.double, requires_grad=True)
    optimizer = torch.optim.LBFGS([shared, own], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        mixed = mix((shared + own)[grounds], *observed)
        errors = cross_entropy(mixed, torch.tensor(targets).double(), reduction="none")
        total = errors @ torch.tensor(importance) + MIXTURE_PENALTY * own.square().sum() / 2
        total.backward()
        return total

    optimizer.step(loss)
    return (shared + own).detach().numpy()


def _batches(
    epoch: np.ndarray, lengths: np.ndarray, epochs: int, random: np.random.Generator
) -> list[np.ndarray]:
    """Examples of about one length go together, so that little is padding."""
    steps = []
    for _ in range(epochs):
        order = epoch[np.argsort(lengths[epoch] + 2 * random.random(len(epoch)))]
        starts = random.permutation(range(0, len(order), BATCH_SIZE))
        steps += [order[start : start + BATCH_SIZE] for start in starts]
    return steps


def _learn(
    weights: dict[str, torch.Tensor],
    vectors: torch.Tensor,
    batch: Inputs,
    targets: torch.Tensor,
    is_made: torch.Tensor,
) -> torch.Tensor:
    """Add to the gradients of the weights, and return that of the vectors."""
    total = torch.zeros_like(vectors)
    for _ in range(2):
        worst = total / (total.norm(dim=(1, 2), keepdim=True) + 1e-12)
        moved = (vectors.detach() + ADVERSARIAL_STEP * worst).requires_grad_()
        scores = forward(weights, moved, batch, torch, _dropout)
        cross_entropy(scores + is_made[:, None] * weights["made"], targets).backward()
        assert moved.grad is not None
        total += moved.grad
    return total


def _kept(dropout: float, *shape: int) -> torch.Tensor:
    return torch.rand(shape) > dropout


def _dropout(values: torch.Tensor) -> torch.Tensor:
    """The same features are dropped from every token of an example."""
    return values * (_kept(DROPOUT, len(values), 1, values.shape[-1]) / (1 - DROPOUT))
