"""One run: read the data, measure, and write the results."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from spacy_psss.progress import progress
from spacy_psss.reading import read_reviews
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.published.text import read_text

from ...downloads import PLACES
from ..answers import read_marked_pairs
from ..words import read_mpqa
from .experiments import Experiments
from .plots import draw
from .studies import STUDIES
from .tables import TABLES
from .tasks import Tasks, WordCounter

SEEDS = range(5)


def reproduce(data: Path, output: Path, *, seeds: Sequence[int] = SEEDS) -> None:
    """Print the tables, and write tables.md, results.json and a figure for each study."""
    signs, pairs = read_mpqa(data / PLACES["mpqa"]), read_marked_pairs(data)
    output.mkdir(parents=True, exist_ok=True)
    counter = WordCounter()
    text = read_text(Corpus(counter.watch(read_reviews([data / PLACES["imdb"]]))))
    tasks = Tasks(counter.keep_common(signs), pairs)
    experiments = Experiments(text, tasks, seeds)
    tables = {
        name: make(experiments) for name, make in progress(TABLES.items(), "Tables", "tables")
    }
    sizes = {"reviews": len(text.stars), "words": len(tasks.signs), "pairs": len(pairs)}
    heading = (
        "{reviews:,} reviews, {words:,} MPQA words, {pairs} answer pairs.".format(**sizes)
        + f" Means ± standard deviations over {len(seeds)} seeds, where the start is random."
    )
    markdown = "\n\n".join([heading, *(table.markdown() for table in tables.values())]) + "\n"
    print(markdown, flush=True)
    (output / "tables.md").write_text(markdown, encoding="utf-8")
    studies = {
        name: make(experiments) for name, make in progress(STUDIES.items(), "Studies", "studies")
    }
    results = sizes | {
        "seeds": list(seeds),
        "tables": {name: asdict(table) for name, table in tables.items()},
        "studies": {name: asdict(study) for name, study in studies.items()},
    }
    (output / "results.json").write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    for name, study in studies.items():
        draw(study, output / f"{name}.png")
    print(f"Saved the tables and {len(studies)} figures in {output}")
