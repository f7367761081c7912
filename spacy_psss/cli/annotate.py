"""psss annotate: tone, emotions and opinions for a text, a file or standard input."""

import io
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from ..errors import PsssError
from ..progress import progress
from .options import (
    LexiconFolder,
    OverridesFile,
    PipelineName,
    Processes,
    RatingColumn,
    TextColumns,
)
from .output import check_output
from .running import tune_for_bulk
from .terminal import count_beforehand, note

if TYPE_CHECKING:
    from ..reading import Review, Reviews


class Unit(StrEnum):
    """What a row of the output stands for."""

    token = "token"
    sentence = "sentence"
    opinion = "opinion"
    doc = "doc"


class Format(StrEnum):
    """How the output is written."""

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
    by: Annotated[Unit, Option(help="What each row stands for.")] = Unit.token,
    output_format: Annotated[
        Format | None, Option("--format", help="Default: by --output's suffix, or else table.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN", help="A column of the input to copy into the rows; may be repeated."
        ),
    ] = None,
    text_columns: TextColumns = None,
    rating_column: RatingColumn = None,
    pipeline: PipelineName = None,
    lexicon: LexiconFolder = None,
    overrides: OverridesFile = None,
    processes: Processes = None,
) -> None:
    """Find the tone, emotions and opinions in a text, a file or stdin.

    \b
    Examples:
      psss annotate "The room wasn't clean, but the view was superb."
      psss annotate --input reviews.csv --by doc --output emotions.csv
      psss annotate --input reviews.csv --by opinion --keep product --output opinions.csv
      cat lines.txt | psss annotate --format jsonl
    """
    paths = [] if inputs == [Path("-")] else inputs or []
    if text is not None and inputs:
        raise BadParameter("give TEXT or --input, not both.")
    kept = list(dict.fromkeys(keep or ()))
    if (text_columns or rating_column or kept) and not paths:
        raise BadParameter("columns can be named only for an --input file.")
    output_format = _choose_format(output_format, output)
    if output:
        check_output(output, [*(paths or [Path("/dev/stdin")]), *filter(None, [overrides])])
    tune_for_bulk(processes)
    reviews = _read(text, paths, text_columns, rating_column, kept)
    note(*reviews.columns)
    total = count_beforehand(reviews, paths) if output else None
    from ..storage import replacing
    from .pipelines import load_pipeline
    from .writers import CsvWriter, TableWriter, Writer, as_docbin, joined_docbins

    answers = by is Unit.doc or output_format is Format.docbin
    loaded = load_pipeline(pipeline, lexicon, answers=answers, overrides=overrides)
    texts: Iterable[Review] = reviews
    if text is None and (output or not sys.stdout.isatty()):
        texts = progress(reviews, "Annotating", total=total)
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        if output_format is Format.docbin:
            pack = partial(as_docbin, is_blank=len(loaded.nlp.pipeline) == 1, kept=kept)
            stream.write(joined_docbins([pack([]), *loaded.map(pack, texts, processes)]))
        else:
            place = ["source", "row"] if reviews.has_many_sources else ["row"]
            place += ["rating"] if rating_column else []
            kind = {Format.table: TableWriter, Format.csv: CsvWriter, Format.jsonl: Writer}[
                output_format
            ]
            component = loaded.component
            writer = kind(by.value, component.prefix, component.lexicon.emotion_names, place, kept)
            # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
            stream.write(
                writer.header().encode("utf-8-sig" if output and kind is CsvWriter else "utf-8")
            )
            # Lines that another program sends are answered as they come.
            for lines in loaded.map(writer, texts, processes, at_once=not paths and not output):
                stream.write(lines.encode())
                stream.flush()
    note(*reviews.skipped, *([f"Wrote {output}."] if output else []))


def _choose_format(chosen: Format | None, output: Path | None) -> Format:
    if output and not chosen and output.suffix.lower() not in _SUFFIXES:
        raise BadParameter(f"--output must end in {', '.join(_SUFFIXES)}, or --format be given.")
    if chosen is Format.docbin and not output and sys.stdout.isatty():
        raise BadParameter("a DocBin is binary: name a file with --output.")
    return chosen or (_SUFFIXES[output.suffix.lower()] if output else Format.table)


def _read(
    text: str | None,
    paths: list[Path],
    text_columns: list[str] | None,
    rating_column: str | None,
    kept: list[str],
) -> "Reviews":
    from ..reading import read_reviews, reviews_from_lines, reviews_from_text

    if paths:
        return read_reviews(
            paths,
            text_columns=text_columns or (),
            rating_column=rating_column,
            need_ratings=False,
            keep=kept,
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
