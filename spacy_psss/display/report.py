"""A corpus as one self-contained HTML page."""

import base64
import hashlib
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..lexicon.lexicon import Lexicon
from .dates import MOST_PERIODS, Unit, choose_unit, periods_between
from .figures import SMALL_GROUP, Part, commonest, rating_bands, top_share, trend
from .pages import hues, templates
from .summary import Listed, Summary
from .topics import fold_topics
from .words import NO_GLOSS

MOST_GROUPS = 30
_TRENDING_TOPICS = 6
_SCRIPTS = ("texts.js", "filters.js")


class Captions(NamedTuple):
    """The page's title, the notes at its foot, and the names of the columns that it shows."""

    title: str
    notes: Sequence[str] = ()
    rating: str = "rating"
    group: str = ""


def render_report(summary: Summary, lexicon: Lexicon, captions: Captions) -> str:
    folded = fold_topics(summary.topic_counts())
    whole = Part("All texts", summary.facts, folded)
    bands = rating_bands(whole.split(lambda text: text.rating))
    by_band = whole.split(lambda text: None if text.rating is None else bands[text.rating])
    by_group = whole.split(lambda text: text.group or None)
    largest = commonest({name: len(texts) for name, texts in by_group.items()}, MOST_GROUPS)
    days = [text.day for text in whole.facts if text.day]
    unit = choose_unit(days) if days else None
    periods = _periods(whole, unit) if unit else []
    script = "".join(templates().get_template(name).render() + "\n" for name in _SCRIPTS)
    page = templates().get_template("report.html")
    return page.render(
        captions=captions,
        whole=whole,
        bands=[whole.part("rating", x, by_band[x]) for x in dict.fromkeys(bands.values())],
        groups=[whole.part("group", name, by_group[name]) for name in largest],
        group_count=len(by_group),
        unit=unit,
        periods=periods,
        trends=_trends(whole, periods) if len(periods) > 1 else {},
        emotions=[name for name in commonest(whole.emotions, len(whole.emotions)) if name],
        hues=hues(lexicon.emotion_names),
        top_share=top_share,
        small_group=SMALL_GROUP,
        data=_data(summary, lexicon, folded, bands, unit),
        script=script,
        # The page's policy lets this one script run, and nothing be fetched.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _periods(whole: Part, unit: Unit) -> list[Part]:
    """In order of time. Empty ones stay as gaps, unless a stray date would make them very many."""
    by_start = whole.split(lambda text: text.day and unit.start(text.day))
    starts = periods_between(min(by_start), max(by_start), unit)
    starts = starts if len(starts) <= 1.5 * MOST_PERIODS else sorted(by_start)
    return [whole.part("period", unit.label(start), by_start.get(start, [])) for start in starts]


def _trends(whole: Part, periods: Sequence[Part]) -> dict[str, Any]:
    def complaints(topic: str) -> Any:
        return trend(periods, lambda period: period.topic_texts["complaint"][topic])

    topics = commonest(whole.topic_texts["complaint"], _TRENDING_TOPICS)
    negative = trend(periods, lambda period: period.tones["negative"])
    return {"negative": negative, "topics": {topic: complaints(topic) for topic in topics}}


class _Numbering(dict[Any, int]):
    """Gives each new key the next number, so that the page holds it once."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


def _data(
    summary: Summary,
    lexicon: Lexicon,
    folded: Mapping[str, str],
    bands: Mapping[float, str],
    unit: Unit | None,
) -> dict[str, Any]:
    """What texts.js unpacks, in the same order. Short strings are numbers into `strings`."""
    strings, looks = _Numbering(), _Numbering()

    def pack(text: Listed) -> list[Any]:
        _, review, reading, facts = text
        band = "" if facts.rating is None else bands[facts.rating]
        day, period = (str(facts.day), unit.label(facts.day)) if unit and facts.day else ("", "")
        labels = facts.tone, facts.emotion, band, facts.group, period, day, Path(review.source).name
        return [
            review.text,
            review.row,
            review.rating,
            round(reading.orientation, 3),
            [strings[label] for label in labels],
            [[strings[folded[x.topic]], strings[x.side], *x.places] for x in reading.opinions],
            [
                [m.start, m.end, looks[m[2:8]], m.orientation, *_flat(m.bars, strings)]
                for m in reading.marks
            ],
        ]

    texts = [pack(text) for text in summary.sample()]
    extremes = {
        tone: [pack(text) for text in ranked] for tone, ranked in summary.strongest().items()
    }
    return {
        "texts": texts,
        "extremes": extremes,
        "looks": [[*look, strings[lexicon.gloss(look[1]) or NO_GLOSS]] for look in looks],
        "strings": list(strings),
        "hues": hues(lexicon.emotion_names),
        "total": len(summary.facts),
        "hasManySources": len({text.review.source for text in summary.sample()}) > 1,
    }


def _flat(bars: Sequence[tuple[str, float]], strings: _Numbering) -> list[int]:
    return [number for name, value in bars for number in (strings[name], round(100 * value))]
