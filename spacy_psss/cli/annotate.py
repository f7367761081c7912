"""psss annotate: emotions for a text, a file or standard input."""

import io
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from ..errors import PsssError
from ..progress import progress
from .options import LexiconFolder, PipelineName, RatingColumn, TextColumns
from .output import check_output
from .terminal import count_beforehand, note

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ..component import EmotionAnnotator
    from ..reading import Review, Reviews

    Results = Iterable[tuple[Doc, Review]]


class Unit(StrEnum):
    token = "token"
    doc = "doc"


class Format(StrEnum):
    table = "table"
    csv = "csv"
    jsonl = "jsonl"
    docbin = "docbin"


_SUFFIXES = {
    ".csv": Format.csv,
    ".jsonl": Format.jsonl,
    ".ndjson": Format.jsonl,
    ".spacy": Format.docbin,
    ".txt": Format.table,
}


def annotate(
    text: Annotated[
        str | None, Argument(metavar="TEXT", help="The text. Default: each line of stdin.")
    ] = None,
    inputs: Annotated[
        list[Path] | None,
        Option("--input", "-i", metavar="FILE", help="A file of texts to read; may be repeated."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .csv, .jsonl, .spacy or .txt file."),
    ] = None,
    by: Annotated[Unit, Option(help="A row for each scored token, or each text.")] = Unit.token,
    output_format: Annotated[
        Format | None, Option("--format", help="Default: by --output's suffix, or else table.")
    ] = None,
    text_columns: TextColumns = None,
    rating_column: RatingColumn = None,
    pipeline: PipelineName = None,
    lexicon: LexiconFolder = None,
) -> None:
    """Find the senses and emotions in a text, a file or stdin.

    \b
    Examples:
      psss annotate "The room wasn't clean, but the view was superb."
      psss annotate --input reviews.csv --by doc --output emotions.csv
      cat lines.txt | psss annotate --format jsonl
    """
    paths = [] if inputs == [Path("-")] else inputs or []
    if text is not None and inputs:
        raise BadParameter("give TEXT or --input, not both.")
    if (text_columns or rating_column) and not paths:
        raise BadParameter("columns can be named only for an --input file.")
    output_format = _choose_format(output_format, output)
    if output:
        check_output(output, paths or [Path("/dev/stdin")])
    reviews = _read(text, paths, text_columns, rating_column)
    note(*reviews.columns)
    total = count_beforehand(reviews, paths) if output else None
    from ..storage import replacing
    from .pipelines import load_pipeline

    answers = by is Unit.doc or output_format is Format.docbin
    loaded = load_pipeline(pipeline, lexicon, answers=answers)
    # Lines that another program sends are answered as they come.
    results: Results = loaded.annotate(reviews, at_once=not paths and not output)
    if text is None and (output or not sys.stdout.isatty()):
        results = progress(results, "Annotating", total=total)
    with ExitStack() as stack:
        stream = stack.enter_context(replacing(output)) if output else sys.stdout.buffer
        if output_format is Format.docbin:
            _write_docbin(results, stream, is_blank=len(loaded.nlp.pipeline) == 1)
        else:
            # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
            encoding = "utf-8-sig" if output and output_format is Format.csv else "utf-8"
            lines = io.TextIOWrapper(stream, encoding, newline="")  # type: ignore[type-var]
            stack.callback(lines.detach)
            place = ["source", "row"] if reviews.has_many_sources else ["row"]
            place += ["rating"] if rating_column else []
            _write_rows(results, lines, output_format, by, place, loaded.component)
    note(*reviews.skipped, *([f"Wrote {output}."] if output else []))


def _choose_format(chosen: Format | None, output: Path | None) -> Format:
    if output and not chosen and output.suffix.lower() not in _SUFFIXES:
        raise BadParameter(f"--output must end in {', '.join(_SUFFIXES)}, or --format be given.")
    if chosen is Format.docbin and not output and sys.stdout.isatty():
        raise BadParameter("a DocBin is binary: name a file with --output.")
    return chosen or (_SUFFIXES[output.suffix.lower()] if output else Format.table)


def _read(
    text: str | None, paths: list[Path], text_columns: list[str] | None, rating_column: str | None
) -> "Reviews":
    from ..reading import read_reviews, reviews_from_lines, reviews_from_text

    if paths:
        return read_reviews(
            paths, text_columns=text_columns or (), rating_column=rating_column, need_ratings=False
        )
    if text is None or text == "-":
        if sys.stdin.isatty():
            raise BadParameter("give TEXT or --input FILE, or pipe text in.")
        return reviews_from_lines(io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig"), "stdin")
    if not text.strip():
        raise PsssError("The text is empty.")
    if len(text) < 250 and Path(text).suffix[1:].isalnum() and Path(text).is_file():
        raise BadParameter(f"{text} is a file. To annotate what it holds, put --input before it.")
    return reviews_from_text(text)


def _write_rows(
    results: "Results",
    stream: IO[str],
    output_format: Format,
    by: Unit,
    place: list[str],
    component: "EmotionAnnotator",
) -> None:
    from ..display import table
    from .writers import csv_writer, jsonl_writer, table_writer

    by_token = by is Unit.token
    columns = [*place, *(table.TOKEN_COLUMNS if by_token else table.DOC_COLUMNS)]
    rows = table.token_rows if by_token else table.doc_rows
    writers = {Format.table: table_writer, Format.csv: csv_writer, Format.jsonl: jsonl_writer}
    emotions = table.emotion_columns(component.lexicon.emotion_names)
    write = writers[output_format](stream, columns, emotions)
    for doc, review in results:
        start = tuple(getattr(review, name) for name in place)
        write(start + row for row in rows(doc, component.prefix))
        stream.flush()


def _write_docbin(results: "Results", stream: IO[bytes], *, is_blank: bool) -> None:
    from spacy.tokens import DocBin

    # The default attributes, all empty without a tagger, would take most of the memory.
    docs = DocBin(["NORM"], store_user_data=True) if is_blank else DocBin(store_user_data=True)
    for doc, review in results:
        doc.user_data.update(row=review.row, source=review.source, rating=review.rating)
        docs.add(doc)
    stream.write(docs.to_bytes())
