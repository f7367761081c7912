"""psss report: one HTML page for a corpus."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from ..errors import CorpusError
from ..progress import progress
from .options import (
    LexiconFolder,
    OverridesFile,
    PipelineName,
    Processes,
    RatingColumn,
    ReviewPaths,
    TextColumns,
)
from .output import check_output
from .running import tune_for_bulk
from .terminal import count_beforehand, note, printable

if TYPE_CHECKING:
    from ..display.report import Captions
    from ..reading import Review, Reviews

_LONGEST_GROUP = 80


def report(
    paths: ReviewPaths,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("report.html"),
    group_by: Annotated[
        str | None, Option(metavar="COLUMN", help="Compare this column's values, such as variants.")
    ] = None,
    date_column: Annotated[
        str | None, Option(metavar="COLUMN", help="Draw the trend by this column's dates.")
    ] = None,
    day_first: Annotated[
        bool | None,
        Option("--day-first/--month-first", help="How to read 01/02/2024, if no date shows it."),
    ] = None,
    text_columns: TextColumns = None,
    rating_column: RatingColumn = None,
    pipeline: PipelineName = None,
    lexicon: LexiconFolder = None,
    overrides: OverridesFile = None,
    processes: Processes = None,
) -> None:
    """Write one HTML page on what people praise and complain of.

    It shows the tone, the topics and the emotions, and each figure leads to its texts. Ratings are
    optional. The page holds the texts themselves, and works offline.

    \b
    Examples:
      psss report reviews.csv --output report.html
      psss report reviews.csv --group-by variant --date-column date
    """
    from ..reading import read_reviews

    if day_first is not None and not date_column:
        raise BadParameter("the order of day and month needs --date-column.")
    check_output(output, [*paths, *filter(None, [overrides])])
    tune_for_bulk(processes)
    reviews = read_reviews(
        paths,
        text_columns=text_columns or (),
        rating_column=rating_column,
        need_ratings=False,
        want_ratings=True,
        keep=[name for name in (group_by, date_column) if name],
    )
    note(*reviews.columns)
    dates, total = _dates(reviews, date_column, day_first) if date_column else ({}, None)
    total = total or count_beforehand(reviews, paths)
    from ..display.report import render_report
    from ..display.summary import Summary, read_docs
    from ..display.wording import counted
    from ..storage import replacing
    from .pipelines import load_pipeline

    loaded = load_pipeline(pipeline, lexicon, answers=False, overrides=overrides)
    summary, read = Summary(), partial(read_docs, prefix=loaded.component.prefix)
    with replacing(output) as stream:
        sent, waiting = tee(progress(reviews, "Annotating", total=total))
        readings = chain.from_iterable(loaded.map(read, sent, processes))
        for reading, review in zip(readings, waiting, strict=True):
            group = printable(review.kept[0]).strip()[:_LONGEST_GROUP] if group_by else ""
            summary.add(review, reading, group, dates.get(review.kept[-1]) if dates else None)
        note(*reviews.skipped)
        if not summary.facts:
            raise CorpusError("There is no text to report on.")
        files = [*paths, *map(Path, filter(None, [pipeline, lexicon]))]
        captions = _captions(reviews, loaded.description, files, has_groups=bool(group_by))
        stream.write(render_report(summary, loaded.component.lexicon, captions).encode())
    note(f"Wrote {output}, on {counted(len(summary.facts))}.")


def _dates(
    reviews: Iterable["Review"], column: str, day_first: bool | None
) -> tuple[dict[str, date], int]:
    """The date of each cell, and the number of texts. A doubt is raised before the long work."""
    from ..display.dates import read_dates
    from ..display.wording import counted

    cells = [review.kept[-1] for review in progress(reviews, "Reading")]
    dates = read_dates(cells, column, day_first)
    if others := [cell for cell in cells if cell.strip() and cell not in dates]:
        note(
            f"The trend leaves out {counted(len(others))} with no date (first: {others[0][:40]!r})."
        )
    return dates, len(cells)


def _captions(
    reviews: "Reviews", pipeline: str, files: Sequence[Path], *, has_groups: bool
) -> "Captions":
    """The page is for sharing, so it names no folder, and no column that it does not show."""
    from ..display.report import Captions

    sources = reviews.sources
    names = [Path(source.name).resolve().name for source in sources]
    title = ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
    notes = [line.partition("; no ratings")[0] for line in reviews.columns]
    notes += [*reviews.skipped, pipeline]
    for path in files:
        notes = [line.replace(str(path), path.name) if path.name else line for line in notes]
    rating = " / ".join(dict.fromkeys(source.rating for source in sources if source.rating))
    group = sources[0].kept[0] if has_groups else ""
    return Captions(printable(title), [*map(printable, notes)], printable(rating), printable(group))
