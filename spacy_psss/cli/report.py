"""psss report: one HTML page for a corpus."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import CorpusError
from ..progress import progress
from .options import LexiconFolder, PipelineName, RatingColumn, ReviewPaths, TextColumns
from .output import check_output
from .terminal import count_beforehand, note, printable


def report(
    paths: ReviewPaths,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("report.html"),
    text_columns: TextColumns = None,
    rating_column: RatingColumn = None,
    pipeline: PipelineName = None,
    lexicon: LexiconFolder = None,
) -> None:
    """Write one HTML page on the emotions in a corpus.

    It shows the emotions by rating, the words behind them and the texts, with search. Ratings are
    optional. The page holds the texts themselves, and works offline.

    \b
    Example:
      psss report reviews.csv --output report.html
    """
    from ..reading import read_reviews

    check_output(output, paths)
    reviews = read_reviews(
        paths,
        text_columns=text_columns or (),
        rating_column=rating_column,
        need_ratings=False,
        want_ratings=True,
    )
    note(*reviews.columns)
    total = count_beforehand(reviews, paths)
    from ..display.report import render_report
    from ..display.summary import Summary
    from ..storage import replacing
    from .pipelines import load_pipeline

    loaded = load_pipeline(pipeline, lexicon, answers=False)
    summary = Summary(loaded.component.lexicon.emotion_names, loaded.component.prefix)
    with replacing(output) as stream:
        summary.add(progress(loaded.annotate(reviews), "Annotating", total=total))
        note(*reviews.skipped)
        if not summary.count:
            raise CorpusError("There is no text to report on.")
        names = [path.resolve().name for path in paths]
        title = ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
        notes = [*reviews.columns, *reviews.skipped, loaded.description]
        # The page is for sharing, so it names files without their folders.
        for path in map(Path, filter(None, [*paths, pipeline, lexicon])):
            notes = [line.replace(str(path), path.name) if path.name else line for line in notes]
        page = render_report(
            summary, loaded.component.lexicon, printable(title), [*map(printable, notes)]
        )
        stream.write(page.encode())
    note(f"Wrote {output}, on {summary.count:,} texts.")
