"""The one training loop of the base build."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import torch

from spacy_psss.progress import progress


class Group(NamedTuple):
    """Weights that share a learning rate and an L2 penalty."""

    weights: Iterable[torch.Tensor]
    rate: float
    penalty: float = 0.0


def minimize(
    loss: Callable[[int], torch.Tensor],
    groups: Iterable[Group],
    steps: int,
    label: str,
    warm_up: float = 0.0,
) -> None:
    """Run Adam on `loss(step)`. Each group's rate rises for a share of the steps, then falls."""
    torch.set_flush_denormal(True)  # the moments of rarely used rows fade into slow denormals
    settings = [
        {"params": [w for w in weights if w.requires_grad], "lr": rate, "weight_decay": penalty}
        for weights, rate, penalty in groups
    ]
    optimizer = torch.optim.Adam(settings, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (warm_up * steps + 1), 1 - step / steps)
    )
    for step in progress(range(steps), label, "steps"):
        optimizer.zero_grad()
        loss(step).backward()
        optimizer.step()
        schedule.step()
    torch.set_flush_denormal(False)
