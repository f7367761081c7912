"""A corpus as one self-contained HTML page."""

import base64
import hashlib
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

from ..lexicon.lexicon import Lexicon
from .pages import has_long_names, hues, templates
from .summary import TONE_MARGIN, Group, ListedText, Summary
from .words import NO_GLOSS, bars

_DRIVERS = 12


def render_report(summary: Summary, lexicon: Lexicon, title: str, notes: Sequence[str]) -> str:
    overall, bands = summary.overall(), summary.bands()
    profile = _profile(summary.emotion_names, overall, bands)
    script = templates().get_template("report.js").render()
    page = templates().get_template("report.html")
    return page.render(
        title=title,
        notes=notes,
        overall=overall,
        bands=bands,
        profile=profile,
        positive=summary.positive,
        negative=summary.negative,
        data=_data(summary, lexicon) | {"order": [row["index"] for row in profile]},
        script=script,
        # The page's policy lets this one script run, and nothing be fetched.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _profile(names: Sequence[str], overall: Group, bands: Sequence[Group]) -> list[dict[str, Any]]:
    """A row for each emotion, strongest first."""
    rows = []
    for index, (name, hue) in enumerate(hues(names).items()):
        means = [float(band.emotions[index]) for band in bands]
        mean, top = float(overall.emotions[index]), max([*means, 0.01])
        bar = round(mean / (overall.emotions.max() or 1), 3)
        cells = [(value, round((value / top) ** 2, 2)) for value in means]
        rows.append(
            {"index": index, "name": name, "hue": hue, "mean": mean, "bar": bar, "cells": cells}
        )
    return sorted(rows, key=lambda row: -row["mean"])


class _Numbering(dict[Any, int]):
    """Gives each new key the next number, so that the page holds it once."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


def _data(summary: Summary, lexicon: Lexicon) -> dict[str, Any]:
    """What report.js reads."""
    names = summary.emotion_names
    emotions = {name: index for index, name in enumerate(names)} | {"": -1}
    meanings, looks, sources = _Numbering(), _Numbering(), _Numbering()

    def pack(text: ListedText) -> list[Any]:
        review = text.review
        marks = [n for a, b, m, look in text.marks for n in (a, b, meanings[m], looks[look])]
        place = [sources[review.source], review.row]
        return [review.text, *place, review.rating, text.orientation, emotions[text.emotion], marks]

    data = {
        "texts": [pack(text) for text in sorted(summary.sample.best())],
        "mostPositive": [pack(text) for text in summary.most_positive.best()],
        "mostNegative": [pack(text) for text in summary.most_negative.best()],
    }
    return data | {
        "meanings": [
            [word, sense, lexicon.gloss(sense) or NO_GLOSS, emotions[emotion], bars(vector)]
            for word, sense, emotion, vector in meanings
        ],
        "looks": list(looks),
        "sources": [Path(source).name for source in sources],
        "drivers": summary.drivers(_DRIVERS),
        "names": names,
        "hues": list(hues(names).values()),
        "longNames": has_long_names(names),
        "toneMargin": TONE_MARGIN,
    }
