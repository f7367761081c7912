"""Train the adapter: a change of low rank to the upper layers of the pretrained model."""

from random import Random

import numpy as np
import torch
from torch import nn

from spacy_psss.answers.transformer import Transformer
from spacy_psss.progress import progress

from ..quantising import quantize
from .labelled import Example

RANK, FROZEN_LAYERS = 24, 3
BATCH_SIZE, LEARNING_RATE = 24, 7e-4
NLI_ROWS = [1, 0, 1, 2]
"""For each of CLASSES, the pretrained class that it starts as: 0 contradicts, 1 follows."""
CONDITIONAL_BIAS = -2.0
RETYPED_SHARE = 0.15


class Change(nn.Module):
    """What the adapter adds to the output of one linear layer."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(layer.in_features, RANK) * layer.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(RANK, layer.out_features))
        layer.register_forward_hook(lambda _, given, result: result + self(given[0]))

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        return values @ self.down.to(values.dtype) @ self.up.to(values.dtype)


def fit_adapter(
    transformer: Transformer, examples: list[Example], random: Random
) -> dict[str, np.ndarray]:
    """One pass over the examples. Returns what `Transformer.adapt` takes, and uses the model up."""
    network = transformer.network
    head = nn.Linear(network.classifier.in_features, len(NLI_ROWS))
    head.weight.data = network.classifier.weight[NLI_ROWS]
    head.bias.data = torch.tensor([0, 0, CONDITIONAL_BIAS, 0])
    head.register_forward_pre_hook(lambda _, given: given[0].float())
    upper = {network.pooler.dense, *network.deberta.encoder.layer[FROZEN_LAYERS:].modules()}
    changes = {
        name: Change(layer)
        for name, layer in network.bfloat16().named_modules()
        if isinstance(layer, nn.Linear) and layer in upper and "key" not in name
    }
    network.classifier = head
    parameters = list(nn.ModuleList([head, *changes.values()]).parameters())

    rows = [transformer.pieces(*_retyped(example, random)) for example in examples]
    targets = torch.tensor(np.array([example.target for example in examples]))
    order = sorted(range(len(rows)), key=lambda i: len(rows[i]) + 2 * random.random())
    steps = [order[start : start + BATCH_SIZE] for start in range(0, len(order), BATCH_SIZE)]
    random.shuffle(steps)
    optimizer = torch.optim.AdamW(parameters, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, len(steps), pct_start=0.06, anneal_strategy="linear",
        cycle_momentum=False,
    )  # fmt: skip
    for chosen in progress(steps, "Training the adapter", "batches"):
        scores = transformer.forward([rows[i] for i in chosen])
        nn.functional.cross_entropy(scores, targets[chosen]).backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()

    arrays = {"head": head.weight.detach().numpy(), "head_bias": head.bias.detach().numpy()}
    for name, change in changes.items():
        arrays[f"{name}.down"], down_step = quantize(change.down.detach().numpy())
        arrays[f"{name}.up"], up_step = quantize(change.up.detach().numpy())
        arrays[f"{name}.step"] = np.array(down_step * up_step)
    return arrays | {"fingerprint": transformer.fingerprint}


def _retyped(example: Example, random: Random) -> tuple[str, str]:
    """Now and then as people type in a chat: with no full stop, and in one case."""
    question, reply, _ = example
    if random.random() < RETYPED_SHARE:
        reply = reply.rstrip(".").lower()
        reply = reply.upper() if " " not in reply and random.random() < 0.5 else reply
    return question, reply
