"""The fits of the answer model: its network, its n-grams, and the mixture of the two."""

from collections.abc import Callable

import numpy as np
import torch
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from torch.nn.functional import cross_entropy

from spacy_psss.answers.inputs import NGRAM_BITS, TOKEN_SIGNALS, Inputs
from spacy_psss.answers.model import SUPPORT, mix, ngram_scale
from spacy_psss.answers.network import CLASSES, LAYERS, WIDTH, forward
from spacy_psss.answers.reading import GROUNDS, Reading
from spacy_psss.answers.vocabulary import PADDING, SPECIAL_ROWS, UNKNOWN
from spacy_psss.progress import progress

EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 14, 64, 4e-3, 0.05
INPUT_SCALE = 7.5
DROPOUT, WORD_DROPOUT, OWN_VECTOR_DROPOUT = 0.1, 0.05, 0.2
LEXICON_DROPOUT = 0.15
"""The share of examples seen without orientations, since users' lexicons differ from ours."""
ADVERSARIAL_STEP = 3.0
"""Each batch is learned again with its vectors moved this far, the way that hurts most."""
NGRAM_PENALTY = 1.5
USUAL_MIXTURE = (0.7, 0.4, 1.0, 0.0, 0.0, 0.0, 0.0)
MIXTURE_PENALTY = 1.0


def fit_network(
    inputs: Inputs, targets: np.ndarray, pretrained: np.ndarray, random: np.random.Generator
) -> dict[str, np.ndarray]:
    """A word's vector is a projection of its pretrained one, plus its own if training has it."""
    table = torch.from_numpy(np.pad(pretrained, ((SPECIAL_ROWS, 0), (0, 0)))) * INPUT_SCALE
    seen, rows = np.unique(np.append(inputs.rows, range(SPECIAL_ROWS)), return_inverse=True)
    tensors = Inputs(*map(torch.from_numpy, inputs))
    tensors = tensors._replace(rows=torch.from_numpy(rows[:-SPECIAL_ROWS]).view(inputs.rows.shape))
    known = table[seen]
    weights = {"own": torch.zeros(len(seen), WIDTH)}
    weights["projection"] = torch.linalg.eigh(known.T @ known)[1][:, -WIDTH:].contiguous() * 0.7
    for name, (fan_in, fan_out) in LAYERS.items():
        weights[name] = torch.empty(fan_in, fan_out).uniform_(-1, 1) * fan_in**-0.5
        weights[f"{name}_bias"] = torch.zeros(fan_out)
    parameters = [weight.requires_grad_() for weight in weights.values()]
    optimizer = torch.optim.AdamW(parameters, weight_decay=WEIGHT_DECAY, fused=True)
    steps = -(-len(targets) // BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, EPOCHS * steps, pct_start=0.1, anneal_strategy="linear",
        cycle_momentum=False,
    )  # fmt: skip
    lengths = (inputs.rows != PADDING).sum(axis=1)
    by_lexicon = [TOKEN_SIGNALS.index("orientation"), TOKEN_SIGNALS.index("strength")]
    for _ in progress(range(EPOCHS), "Training answers", "epochs"):
        order = np.argsort(lengths + 2 * random.random(len(lengths)))
        for step in random.permutation(steps):
            chosen = order[step * BATCH_SIZE :][:BATCH_SIZE]
            length = lengths[chosen].max()
            by_token = (tensors.rows[chosen, :length], tensors.token_signals[chosen, :length])
            batch = Inputs(*by_token, tensors.signals[chosen], None)
            batch.token_signals[..., by_lexicon] *= _kept(LEXICON_DROPOUT, len(chosen), 1, 1)
            words = torch.where(_kept(WORD_DROPOUT, *batch.rows.shape), batch.rows, UNKNOWN)
            distinct, places = words.unique(return_inverse=True)
            own = weights["own"][distinct] * _kept(OWN_VECTOR_DROPOUT, len(distinct), 1)
            vectors = torch.embedding(known[distinct] @ weights["projection"] + own, places)
            optimizer.zero_grad()
            vectors.backward(_learn(weights, vectors, batch, torch.from_numpy(targets[chosen])))
            optimizer.step()
            schedule.step()
    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    vectors = table.numpy() @ arrays.pop("projection")
    vectors[seen] += arrays.pop("own") * (1 - OWN_VECTOR_DROPOUT)
    arrays["vectors"], arrays["vector_step"] = _quantize(vectors)
    return arrays


def fit_ngrams(inputs: Inputs, targets: np.ndarray) -> dict[str, np.ndarray]:
    """Logistic regression on the hashed n-grams."""
    ngrams = inputs.ngrams
    rows, places = ngrams.nonzero()
    design = sparse.csr_array(
        (ngram_scale(inputs)[rows, 0], (rows, ngrams[rows, places])), (len(targets), 2**NGRAM_BITS)
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        # No n-gram has the number 0, so that row holds the bias.
        logs = log_softmax(design @ weights + weights[0], axis=1)
        errors = np.exp(logs) - targets
        gradient = design.T @ errors + NGRAM_PENALTY * weights
        gradient[0] += errors.sum(axis=0)
        return NGRAM_PENALTY * (weights**2).sum() / 2 - (targets * logs).sum(), gradient

    weights = _minimize(loss, np.zeros((2**NGRAM_BITS, len(CLASSES))))
    bias, weights[0] = weights[0].copy(), 0
    table, step = _quantize(weights)
    return {"ngrams": table, "ngram_step": step, "ngram_bias": bias}


def fit_whitening(vectors: np.ndarray) -> dict[str, np.ndarray]:
    """Training stretches the vectors along yes and no. This undoes it, to compare their topics."""
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    return {"centre": vectors.mean(axis=0), "whitener": axes / np.sqrt(variances)}


def fit_mixture(scores: np.ndarray, readings: list[Reading], targets: np.ndarray) -> np.ndarray:
    """For each of GROUNDS, the weights that make the probabilities true on held-out examples."""
    usual = np.tile(USUAL_MIXTURE, (len(GROUNDS), 1))
    grounds, evidence = [each.ground for each in readings], [each.evidence for each in readings]
    given = [torch.tensor(np.array(part)) for part in (scores, evidence, SUPPORT)]

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        weights = torch.tensor(values, requires_grad=True)
        mixed = mix(weights[grounds], *given)
        total = cross_entropy(mixed, torch.tensor(targets).double(), reduction="sum")
        total = total + MIXTURE_PENALTY * (weights - torch.tensor(usual)).square().sum() / 2
        return total.item(), torch.autograd.grad(total, weights)[0].numpy()

    return _minimize(loss, usual)


def _learn(
    weights: dict[str, torch.Tensor], vectors: torch.Tensor, batch: Inputs, targets: torch.Tensor
) -> torch.Tensor:
    """Add to the gradients of the weights, and return that of the vectors."""
    total = torch.zeros_like(vectors)
    for _ in range(2):
        worst = total / (total.norm(dim=(1, 2), keepdim=True) + 1e-12)
        moved = (vectors.detach() + ADVERSARIAL_STEP * worst).requires_grad_()
        cross_entropy(forward(weights, moved, batch, torch, _dropout), targets).backward()
        assert moved.grad is not None
        total += moved.grad
    return total


def _minimize(
    loss: Callable[[np.ndarray], tuple[float, np.ndarray]], start: np.ndarray
) -> np.ndarray:
    def flat_loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(values.reshape(start.shape))
        return value, gradient.ravel()

    options = {"maxiter": 60, "maxcor": 5}
    result = minimize(flat_loss, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return result.x.reshape(start.shape)


def _kept(dropout: float, *shape: int) -> torch.Tensor:
    return torch.rand(shape) > dropout


def _dropout(values: torch.Tensor) -> torch.Tensor:
    """The same features are dropped from every token of an example."""
    return values * (_kept(DROPOUT, len(values), 1, values.shape[-1]) / (1 - DROPOUT))


def _quantize(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    step = np.array(np.abs(values).max() / 127, dtype=np.float32)
    return np.rint(values / step).astype(np.int8), step
