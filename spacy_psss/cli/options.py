"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ReviewPaths = Annotated[
    list[Path],
    Argument(
        metavar="REVIEWS...",
        help="CSV, TSV, JSON Lines, JSON, Parquet or Excel files, packed or not, or aclImdb.",
    ),
]
TextColumns = Annotated[
    list[str] | None,
    Option(
        "--text-column",
        metavar="NAME",
        help="The column with the text; repeat to join several. Default: found by name and words.",
    ),
]
RatingColumn = Annotated[
    str | None,
    Option(
        "--rating-column",
        metavar="NAME",
        help="The column with the rating. Default: the one that is named or looks like a rating.",
    ),
]
PipelineName = Annotated[
    str | None,
    Option(
        "--pipeline",
        metavar="NAME",
        help="A spaCy pipeline's name or folder. Default: blank English, which is fastest.",
    ),
]
LexiconFolder = Annotated[
    Path | None,
    Option("--lexicon", metavar="DIR", help="A folder from psss train. Default: the bundled one."),
]
OverridesFile = Annotated[
    Path | None,
    Option("--overrides", metavar="FILE", help="A CSV or JSON file of words and their values."),
]
Processes = Annotated[
    int | None,
    Option(
        "--processes", min=1, metavar="N", help="Default: all cores, unless the input is small."
    ),
]
