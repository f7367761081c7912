"""Training, for Python and for the command line."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..lexicon.lexicon import Lexicon, load
from ..reading import reviews_from_pairs
from . import adaptation, agreement, published  # noqa: F401  (they register the models)
from .config import Trained, read_config, resolve
from .corpus import Corpus
from .counting import PRIOR

Base = str | os.PathLike[str] | Lexicon


def train(
    pairs: Iterable[tuple[str, object]],
    *,
    config: str | os.PathLike[str] = "default",
    base: Base = "bundled",
    processes: int | None = None,
    scheduler: str | None = None,
    lowest_is_best: bool = False,
) -> Lexicon:
    """Learn a lexicon from (text, rating) pairs, which are read once.

    `base` is where the default model starts: "bundled", "prior", a lexicon or its folder.
    `lowest_is_best` turns round a scale such as school grades, on which 1 is best.
    """
    corpus = Corpus(
        reviews_from_pairs(pairs),
        processes=processes,
        scheduler=scheduler,
        lowest_is_best=lowest_is_best,
    )
    return run_training(corpus, read_config(config), base).lexicon


def run_training(corpus: Corpus, config: dict[str, Any], base: Base) -> Trained:
    model, start = resolve(config["model"]), _load_base(base)
    trained = model(corpus, start)
    if trained.lexicon is start:
        return trained
    lexicon = Lexicon(trained.lexicon.meta | {"config": config}, trained.lexicon.arrays)
    return replace(trained, lexicon=lexicon)


def _load_base(base: Base) -> Lexicon:
    if isinstance(base, Lexicon):
        return base
    return load() if base == "bundled" else load(PRIOR if base == "prior" else base)
