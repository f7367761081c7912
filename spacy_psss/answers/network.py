"""A small network that aligns a reply with its question. Training runs this same code on torch."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from .inputs import EXCHANGE_SIGNALS, TOKEN_SIGNALS, Inputs
from .verdicts import CLASSES

WIDTH, ALIGNED_WIDTH, HIDDEN_WIDTH = 64, 80, 96
LAYERS = {
    "signals": (len(TOKEN_SIGNALS) + 1, WIDTH),
    "window": (3 * WIDTH, WIDTH),
    "memory": (2 * WIDTH, WIDTH),
    "aligned": (3 * WIDTH, ALIGNED_WIDTH),
    "hidden": (3 * ALIGNED_WIDTH + len(EXCHANGE_SIGNALS), HIDDEN_WIDTH),
    "output": (HIDDEN_WIDTH, len(CLASSES)),
}
SHARPNESS = 8.0
MEMORY_DECAY = 0.8


def forward(
    weights: Mapping[str, Any],
    vectors: Any,
    inputs: Inputs,
    xp: Any = np,
    dropout: Callable[[Any], Any] = lambda values: values,
) -> Any:
    """From vectors of shape (exchanges, tokens, WIDTH) to scores of shape (exchanges, CLASSES).

    `xp` is numpy or torch. Every product is a stack with one matrix for each exchange, so that no
    result depends on the batch, down to the last bit.
    """

    def layer(name: str, *parts: Any) -> Any:
        sums = xp.concatenate(parts, -1) @ weights[name]
        sums += weights[f"{name}_bias"]
        return sums

    def rectified(name: str, *parts: Any) -> Any:
        return xp.maximum(layer(name, *parts), zero)

    before, after, earlier, zero = _constants(xp, vectors.shape[1])
    question, reply = inputs.token_signals[..., -2:-1], inputs.token_signals[..., -1:]
    faces = question * reply.swapaxes(1, 2)
    faces = faces + faces.swapaxes(1, 2)
    is_token = question + reply

    units = vectors * ((vectors * vectors).sum(-1)[..., None] + 1e-4) ** -0.5
    attention = xp.exp(units @ (SHARPNESS * units).swapaxes(1, 2)) * faces
    total = attention.sum(-1)[..., None] + 1
    closeness = xp.log(total) * (2 / SHARPNESS)  # a soft maximum of the cosines

    tokens = dropout(vectors + layer("signals", inputs.token_signals, closeness)) * is_token
    tokens = (tokens + rectified("window", before @ tokens, tokens, after @ tokens)) * is_token
    tokens = tokens + rectified("memory", tokens, (earlier * (1 - faces)) @ dropout(tokens))
    tokens, aligned = dropout(tokens), (attention / total) @ tokens
    compared = rectified("aligned", tokens, aligned, tokens * aligned)
    asked, replied = (dropout(xp.amax(compared * side, 1)[:, None]) for side in (question, reply))
    hidden = rectified("hidden", asked, replied, asked * replied, inputs.signals)
    return layer("output", hidden)[:, 0]


@cache
def _constants(xp: Any, length: int) -> list[Any]:
    """Matrices that fetch the token before, the one after and a fading sum of earlier ones; 0."""
    distances = np.subtract.outer(np.arange(length), np.arange(length))
    earlier = (distances > 0) * MEMORY_DECAY ** np.abs(distances) * (1 - MEMORY_DECAY) * 2
    values = (distances == 1, distances == -1, earlier, 0)
    return [xp.asarray(np.array(each, np.float32)) for each in values]
