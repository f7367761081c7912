"""psss train: learn a lexicon from rated reviews."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import PsssError
from .options import RatingColumn, ReviewPaths, TextColumns
from .terminal import note, printable

COUNTS_SUFFIX = ".npz"


def train(
    reviews: ReviewPaths,
    output: Annotated[Path, Option("--output", metavar="DIR", help="Where the lexicon goes.")],
    config: Annotated[
        str, Option(metavar="NAME", help="default, bhem, shem, categories, domains, or a file.")
    ] = "default",
    base: Annotated[
        str,
        Option(metavar="NAME", help="Where the default model starts: bundled, prior or a folder."),
    ] = "bundled",
    text_column: TextColumns = None,
    rating_column: RatingColumn = None,
    lowest_is_best: Annotated[
        bool, Option("--lowest-is-best", help="Turn round a scale on which 1 is the best rating.")
    ] = False,
    save_counts: Annotated[
        Path | None,
        Option(metavar="FILE.npz", help="Keep the count table, to give among REVIEWS later."),
    ] = None,
    processes: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes that count. Default: all cores.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Count on this Dask cluster.")
    ] = None,
) -> None:
    """Learn a lexicon from star-rated reviews, or from saved count tables.

    \b
    Example:
      psss train my-reviews.csv --output my-lexicon
    """
    from ..lexicon.lexicon import check_output_folder
    from ..training.config import read_config, resolve
    from ..training.corpus import Corpus
    from ..training.counts import CountTable
    from ..training.train import run_training

    check_output_folder(output)
    settings = read_config(config)
    if save_counts:
        _check_counts_path(save_counts, output)
    files = [path for path in reviews if path.suffix != COUNTS_SUFFIX]
    stream = None
    if files:
        columns = {"text_columns": text_column, "rating_column": rating_column}
        if "reader" not in settings:
            raise PsssError(f"The config {config} needs a [reader] section to read reviews.")
        stream = resolve(settings["reader"], files, **{k: v for k, v in columns.items() if v})
        note(*getattr(stream, "columns", ()))
    counts = {str(path): CountTable.from_disk(path) for path in reviews if path not in files}
    corpus = Corpus(
        stream,
        counts=counts,
        processes=processes,
        scheduler=scheduler,
        lowest_is_best=lowest_is_best,
    )
    trained = run_training(corpus, settings, base)
    note(*getattr(stream, "skipped", ()))
    trained.lexicon.to_disk(output)
    if save_counts and not trained.counts:
        raise PsssError(f"The lexicon is in {output}, but its model has no count table to save.")
    if save_counts and trained.counts:
        trained.counts.to_disk(save_counts)
    size = trained.lexicon.meta.get("corpus", {}).get("reviews", 0)
    for line in (*trained.report, f"Saved a lexicon of {size:,} reviews in {output}"):
        print(printable(line))


def _check_counts_path(path: Path, output: Path) -> None:
    from ..lexicon.lexicon import FILE_NAME
    from ..training.counts import CountTable

    if path.suffix != COUNTS_SUFFIX or path.resolve() == (output / FILE_NAME).resolve():
        raise PsssError(f"--save-counts needs a file of its own that ends in {COUNTS_SUFFIX}.")
    if path.exists():
        CountTable.from_disk(path)  # only a count table may be replaced
