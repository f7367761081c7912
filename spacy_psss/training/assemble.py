"""Put a model's results together as a Lexicon."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..lexicon.emotions import to_thousandths
from ..lexicon.lexicon import Lexicon
from ..lexicon.neutral import neutral_rows
from ..storage import pack_strings


def assemble_lexicon(
    *,
    emotion_names: Sequence[str],
    words: Sequence[str],
    emotions: np.ndarray,
    orientations: np.ndarray,
    intensities: np.ndarray,
    known: np.ndarray | None = None,
    ratings: Sequence[float] = (),
    counts: np.ndarray | None = None,
    meta: Mapping[str, Any] | None = None,
    **model_arrays: np.ndarray,
) -> Lexicon:
    """Arrays have a row for each sense, then one for each of `words`.

    emotions: (rows, emotions), from 0 to 1. orientations, intensities: (rows,).
    known: (rows,), False where the model has nothing to say. counts: (rows, ratings).
    Groups of people, numbers, units and times come out neutral.
    Among `model_arrays`, `vectors` replaces `emotions` in the sentiment similarity.
    """
    known = np.ones(len(emotions), dtype=bool) if known is None else known
    counts = np.zeros((len(emotions), len(ratings))) if counts is None else counts
    counted_rows = np.flatnonzero(counts.any(axis=1))
    is_neutral = neutral_rows(words)
    emotions, orientations = emotions * ~is_neutral[:, None], orientations * ~is_neutral
    # Rounding must not lose a faint sign.
    orientations = np.sign(orientations) * np.clip(np.abs(orientations), 1e-3, 1)
    arrays = {
        "words": pack_strings(words),
        "emotions": to_thousandths(np.clip(emotions, 0, 1) * known[:, None]),
        "orientations": to_thousandths(orientations * known),
        "intensities": to_thousandths(np.clip(intensities, 0, 1) * known),
        "known": known,
        "counted_rows": counted_rows.astype(np.int32),
        "counts": counts[counted_rows].astype(np.int64),
    }
    header = {"emotion_names": list(emotion_names), "ratings": list(ratings), **(meta or {})}
    return Lexicon(header, arrays | model_arrays)
