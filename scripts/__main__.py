"""The steps that project.yml runs: `python -m scripts STEP`."""

import shutil
import tempfile
from pathlib import Path

import spacy
import srsly
import typer

from spacy_psss import component  # noqa: F401  (registers the factory)
from spacy_psss.errors import PsssError, needs_extra
from spacy_psss.lexicon.lexicon import BUNDLED
from spacy_psss.reading import read_reviews
from spacy_psss.storage import DATA
from spacy_psss.training.config import read_config
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.train import run_training

from .downloads import PROJECT_FILE, Downloads, verify

BASE_STEPS = ("encode_glosses", "tag_text", "compile_senses", "spread_seeds")
app = typer.Typer(
    help="Steps of the spaCy project. Run them with: spacy project run NAME",
    pretty_exceptions_enable=False,
)


@app.command()
def verify_assets() -> None:
    for asset in srsly.read_yaml(PROJECT_FILE)["assets"]:
        verify(asset)
    print("Every asset is whole.")


@app.command()
def build_pipeline(base_model: str, lexicon: Path, output: Path) -> None:
    try:
        nlp = spacy.load(base_model)
    except OSError as error:
        raise PsssError(f"Cannot load the base model {base_model}. Is it installed?") from error
    if "psss_emotions" in nlp.pipe_names:
        nlp.remove_pipe("psss_emotions")
    nlp.add_pipe("psss_emotions", config={"lexicon": str(lexicon)})
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").is_file():
        raise PsssError(f"{output} holds other files and no pipeline.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        nlp.to_disk(Path(scratch, "new"))
        if output.exists():
            shutil.move(output, Path(scratch, "old"))
        shutil.move(Path(scratch, "new"), output)
    print(f"Saved the pipeline in {output}")


@app.command()
def base(step: str, data: Path, work: Path) -> None:
    if step not in BASE_STEPS:
        raise PsssError(f"The base steps are: {', '.join(BASE_STEPS)}.")
    with needs_extra("base"):
        from .build.base import steps
    getattr(steps, step)(Downloads(data), work)


@app.command()
def bundle_lexicon(data: Path, counts: Path) -> None:
    corpus = Corpus(read_reviews([Downloads(data)["imdb"]]))
    trained = run_training(corpus, read_config("default"), "prior")
    trained.lexicon.to_disk(BUNDLED)
    assert trained.counts
    trained.counts.to_disk(counts)


@app.command()
def train_answers(data: Path) -> None:
    from .build.answers import train_answer_model

    train_answer_model(Downloads(data)["circa"], DATA / "answers.npz")


@app.command()
def evaluate(data: Path, lexicon: str, output: Path) -> None:
    with needs_extra("evaluate"):
        from .evaluate.comparison import compare
    compare(Downloads(data), None if lexicon == "bundled" else Path(lexicon), output)


@app.command()
def reproduce(data: Path, output: Path) -> None:
    with needs_extra("evaluate"):
        from .evaluate.reproduce import reproduce

        reproduce(Downloads(data).require("imdb", "mpqa", "iqap"), output)


if __name__ == "__main__":
    try:
        app(prog_name="python -m scripts")
    except PsssError as error:
        raise SystemExit(f"Error: {error}") from None
