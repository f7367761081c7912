"""The papers' figures: F1 as one setting varies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .experiments import Experiments, Figure, figure
from .tables import NO_ANTONYMS

EMOTION_COUNTS = (2, 3, 4, 6, 8, 11, 14)
ITERATIONS = (1, 3, 6, 10, 15, 30, 60)
THRESHOLDS = (0.0, 0.2, 0.3, 0.4, 0.6, 0.8)
RANKS = tuple(range(1, 13))
TASKS = {"Orientation": "orientation", "Answers": "answers"}

Curve = list[Figure]


@dataclass
class Study:
    """One of the papers' experiments on a model's settings."""

    title: str
    setting: str
    values: Sequence[object]
    panels: dict[str, dict[str, Curve]]


def emotion_count(experiments: Experiments) -> Study:
    panels = _both_models(experiments, "emotions", EMOTION_COUNTS)
    return Study("Number of emotions (2013, Figures 6 and 7)", "emotions", EMOTION_COUNTS, panels)


def synonyms_and_antonyms(experiments: Experiments) -> Study:
    curves = {
        label: _curve(experiments, "bhem", task, "emotions", EMOTION_COUNTS, synonyms=synonyms)
        for label, task, synonyms in (
            ("both", "orientation", True),
            ("synonyms", NO_ANTONYMS, True),
            ("antonyms", "orientation", False),
            ("neither", NO_ANTONYMS, False),
        )
    }
    title = "Synonyms and antonyms in BHEM (2013, Figure 8)"
    return Study(title, "emotions", EMOTION_COUNTS, {"Orientation": curves})


def confidence(experiments: Experiments) -> Study:
    curves = {
        f"{count} emotions": [
            *_curve(experiments, "bhem", "orientation", "confidence", [False], emotions=count),
            *_curve(experiments, "bhem", "orientation", "threshold", THRESHOLDS, emotions=count),
        ]
        for count in (3, 6, 11)
    }
    title = "Confidence in BHEM (2013, Figure 9)"
    return Study(title, "threshold", ["off", *THRESHOLDS], {"Orientation": curves})


def convergence(experiments: Experiments) -> Study:
    panels = _both_models(experiments, "iterations", ITERATIONS)
    return Study("Convergence (2013, Figure 10)", "iterations", ITERATIONS, panels)


def svd_rank(experiments: Experiments) -> Study:
    panels = {
        panel: {"categories": _curve(experiments, "categories", task, "svd_rank", RANKS)}
        for panel, task in TASKS.items()
    }
    return Study("Rank of the SVD (2012, Figure 4)", "rank", RANKS, panels)


def seed_selection(experiments: Experiments) -> Study:
    selections: dict[str, dict[str, Any]] = {
        "relevant and balanced": {},
        "relevant": {"balance": False},
        "all synonyms": {"balance": False, "relevant_share": 1.0},
    }
    curves = {
        label: _curve(experiments, "categories", "orientation", "svd_rank", RANKS, **changes)
        for label, changes in selections.items()
    }
    return Study("Choice of seeds (2012, Figure 5)", "rank", RANKS, {"Orientation": curves})


STUDIES = {
    "emotions": emotion_count,
    "synonyms": synonyms_and_antonyms,
    "confidence": confidence,
    "convergence": convergence,
    "svd": svd_rank,
    "seeds": seed_selection,
}


def _both_models(
    experiments: Experiments, setting: str, values: Sequence[object]
) -> dict[str, dict[str, Curve]]:
    return {
        panel: {m.upper(): _curve(experiments, m, task, setting, values) for m in ("bhem", "shem")}
        for panel, task in TASKS.items()
    }


def _curve(
    experiments: Experiments,
    model: str,
    task: str,
    setting: str,
    values: Sequence[object],
    **changes: Any,
) -> Curve:
    return [figure(experiments.run(model, **changes, **{setting: value}), task) for value in values]
