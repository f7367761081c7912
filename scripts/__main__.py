"""The steps that project.yml runs: `python -m scripts STEP`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import spacy
import srsly
import typer

from spacy_psss import component  # noqa: F401  (registers the factory)
from spacy_psss.errors import PsssError, needs_extra
from spacy_psss.lexicon.lexicon import BUNDLED
from spacy_psss.training.config import read_config
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.counting import count_corpus
from spacy_psss.training.counts import CountTable
from spacy_psss.training.train import run_training

from .downloads import PROJECT_FILE, Downloads, verify
from .reviews import read_domains

BASE_STEPS = ("encode_glosses", "tag_text", "teach_senses", "compile_senses", "spread_seeds")
COUNT_TABLES = {
    "films": "assets/imdb-counts.npz",
    **{name: f"assets/{name}-counts.npz" for name in ("hotels", "products", "apps")},
}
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
def train_lexicon(corpus: str, config: str, base: str, data: Path, output: str) -> None:
    sources = [corpus]
    if corpus == "bundled" and config in ("default", "domains"):
        sources, config = list(COUNT_TABLES.values()), "domains"
    elif corpus == "bundled":
        sources = [str(Downloads(data)["imdb"])]  # other models need the reviews themselves
    options = [f"--output={output}", f"--config={config}", f"--base={base}"]
    command = [sys.executable, "-m", "spacy_psss", "train", *options, "--", *sources]
    raise typer.Exit(subprocess.call(command))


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
def bundle_lexicon(data: Path) -> None:
    for name, reviews in read_domains(Downloads(data)).items():
        count_corpus(Corpus(reviews)).to_disk(COUNT_TABLES[name])
    tables = {name: CountTable.from_disk(path) for name, path in COUNT_TABLES.items()}
    run_training(Corpus(counts=tables), read_config("domains"), "prior").lexicon.to_disk(BUNDLED)


@app.command()
def context(step: str, data: Path, work: Path) -> None:
    with needs_extra("base"):
        from .build.context.steps import STEPS
    if step not in STEPS:
        raise PsssError(f"The context steps are: {', '.join(STEPS)}.")
    STEPS[step](Downloads(data), work)


@app.command()
def answers(step: str, data: Path, work: Path) -> None:
    from .build.answers import run_step

    run_step(step, data, work)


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


def unquoted(argument: str) -> str:
    """On Windows, spaCy leaves the quotes around a script's arguments."""
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == '"' else argument


if __name__ == "__main__":
    try:
        app([unquoted(argument) for argument in sys.argv[1:]], prog_name="python -m scripts")
    except PsssError as error:
        raise SystemExit(f"Error: {error}") from None
