"""The papers' tables with measured figures beside them, and tables of controls and readings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .experiments import Experiments, Figure, figure

Cell = Figure | float | str | None


@dataclass
class Table:
    """A table of results, ready to be written."""

    title: str
    rows: list[dict[str, Cell]]

    def markdown(self) -> str:
        lines = [list(self.rows[0]), *([_text(cell) for cell in row.values()] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        body = (f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
        return "\n".join([f"### {self.title}", "", *body])


class Row(NamedTuple):
    """One method's results, beside those that the paper gives."""

    label: str
    system: str
    task: str
    published: tuple[float | None, ...] = (None, None, None)
    """Precision, recall and F1."""
    changes: dict[str, Any] = {}


PMI_ORIENTATION = Row("PMI", "PMI", "orientation", (56.20, 56.36, 55.01))
CATEGORIES_ORIENTATION = Row("Categories", "categories", "orientation", (73.07, 73.89, 73.11))
ANSWER_BASELINES = (
    Row("Majority class", "Majority class", "answers"),
    Row("de Marneffe et al.", "de Marneffe et al.", "answers", (60.00, 60.00, 60.00)),
    Row("PMI", "PMI", "answers", (60.61, 58.70, 59.64)),
)
ORIENTATION_2013 = (
    Row("Majority class", "Majority class", "orientation"),
    PMI_ORIENTATION,
    Row("Expected rating", "Expected rating", "orientation", (65.68, 65.68, 63.27)),
    Row("SHEM", "shem", "orientation", (68.51, 69.19, 67.96)),
    Row("BHEM", "bhem", "orientation", (69.39, 70.07, 68.68)),
    Row("SHEM, shuffled ratings", "shem", "orientation", changes={"shuffled": True}),
    Row("BHEM, shuffled ratings", "bhem", "orientation", changes={"shuffled": True}),
)
ANSWERS_2013 = (
    *ANSWER_BASELINES,
    Row("SHEM, first senses", "shem", "answers", (62.55, 61.75, 61.71)),
    Row("SHEM, chosen senses", "shem", "chosen answers"),
    Row("BHEM, first senses", "bhem", "answers", (65.90, 66.11, 63.74)),
    Row("BHEM, chosen senses", "bhem", "chosen answers", (66.95, 67.15, 65.66)),
)
ANSWERS_2012 = (
    *ANSWER_BASELINES,
    Row("LSA", "LSA", "answers", (66.70, 54.95, 60.26)),
    Row("Categories, first senses", "categories", "answers", (75.03, 77.85, 76.41)),
    Row("Categories, chosen senses", "categories", "chosen answers", (76.69, 79.75, 78.19)),
)
ORIENTATION_2012 = (
    PMI_ORIENTATION,
    Row("LSA", "LSA", "orientation", (66.31, 66.89, 66.26)),
    CATEGORIES_ORIENTATION,
    Row("Categories, SVD", "categories", "orientation", (None, None, 73.50), {"svd_rank": 11}),
)
NO_ANTONYMS, NO_SYNONYMS = "orientation without antonyms", {"synonyms": False}
ABLATION_2012 = (
    Row("Neither", "categories", NO_ANTONYMS, (67.79, 68.47, 67.57), NO_SYNONYMS),
    Row("Synonyms", "categories", NO_ANTONYMS, (71.47, 72.25, 71.43)),
    Row("Antonyms", "categories", "orientation", (68.34, 69.04, 68.12), NO_SYNONYMS),
    CATEGORIES_ORIENTATION._replace(label="Both"),
)
PUBLISHED_EMOTIONS = {
    "wonderful": "excellent, magnificently, blessed, sublime, affirmation, tremendous",
    "boring": "unimpressive, humorlessly, paltry, humiliating, uncreative, lackluster",
    "disreputable": "disreputable, villian, onslaught, ugly, old, disrupt",
}
LITERAL_ENRICHMENT = {"relations": [], "columns": "synsets", "scale_words": False}
READINGS: list[tuple[str, dict[str, Any]]] = [
    ("bhem", {}),
    ("bhem", {"relations": []}),
    ("bhem", {"columns": "synsets"}),
    ("bhem", {"columns": "words"}),
    ("bhem", {"scale_words": False}),
    ("bhem", {"start": "random"}),
    ("bhem", {"window": 20}),
    ("bhem", LITERAL_ENRICHMENT),
    ("shem", {}),
    ("shem", LITERAL_ENRICHMENT),
    ("categories", {}),
    ("categories", {"relations": []}),
    ("categories", {"count_self": True}),
    ("categories", {"window": 20}),
    ("categories", {"candidates": 500}),
    ("categories", {"candidates": 4000}),
]


def comparison(title: str, rows: Iterable[Row]) -> Callable[[Experiments], Table]:
    return lambda experiments: Table(title, [_compare(experiments, row) for row in rows])


def hidden_emotions(experiments: Experiments) -> Table:
    lexicon = experiments.lexicon("bhem")
    rows: list[dict[str, Cell]] = [
        {
            "Emotion": name,
            "Mean rating": float(np.dot(emotion["profile"], lexicon.ratings).round(2)),
            "Top words": ", ".join(emotion["top_words"]),
        }
        for name, emotion in lexicon.meta["hidden_emotions"].items()
    ]
    rows += [
        {"Emotion": f"Paper: {name}", "Mean rating": None, "Top words": words}
        for name, words in PUBLISHED_EMOTIONS.items()
    ]
    return Table("2013, Table 5: the hidden emotions of BHEM, from the config's seed", rows)


def readings(experiments: Experiments) -> Table:
    automatic = [(m, {"emotions": experiments.automatic_count(m)}) for m in ("bhem", "shem")]
    rows: list[dict[str, Cell]] = []
    for model, changes in sorted(READINGS + automatic, key=lambda reading: reading[0]):
        runs = experiments.run(model, **changes)
        label = ", ".join(f"{name} = {str(value).lower()}" for name, value in changes.items())
        rows.append({
            "Config": model,
            "Change": label + ' (by "auto")' * ("emotions" in changes) or "none",
            "Orientation F1": figure(runs, "orientation"),
            "Answers F1": figure(runs, "answers"),
        })  # fmt: skip
    return Table("Other readings", rows)


TABLES = {
    "2013-3": comparison("2013, Table 3: orientation", ORIENTATION_2013),
    "2013-4": comparison("2013, Table 4: answers", ANSWERS_2013),
    "2013-5": hidden_emotions,
    "2012-4": comparison("2012, Table 4: answers", ANSWERS_2012),
    "2012-5": comparison("2012, Table 5: orientation", ORIENTATION_2012),
    "2012-6": comparison("2012, Table 6: synonyms and antonyms, for orientation", ABLATION_2012),
    "readings": readings,
}


def _compare(experiments: Experiments, row: Row) -> dict[str, Cell]:
    runs = experiments.run(row.system, **row.changes)
    cells: dict[str, Cell] = {"System": row.label}
    for name, published in zip(("Precision", "Recall", "F1"), row.published, strict=True):
        cells |= {
            name: figure(runs, row.task, name.lower()),
            f"Paper's {name if name == 'F1' else name.lower()}": published,
        }
    measured, published = figure(runs, row.task), row.published[-1]
    cells["F1 gap"] = round(measured.mean - published, 2) if published else None
    if "answers" in row.task:
        cells["F1 with negation"] = figure(runs, row.task.replace("answers", "negated"))
    return cells


def _text(cell: Cell) -> str:
    return "" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else str(cell)
