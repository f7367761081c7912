"""The steps that project.yml runs: `python -m spacy_psss.workflow STEP`."""

import shutil
import tempfile
from pathlib import Path

import spacy
import srsly

from . import component  # noqa: F401  (registers the factory)
from .cli.running import new_app, run
from .downloads import PROJECT_FILE, Downloads, verify
from .errors import PsssError, needs_extra
from .lexicon import BUNDLED
from .storage import DATA

BASE_STEPS = ("encode_glosses", "tag_text", "compile_senses", "spread_seeds")
app = new_app("Steps of the spaCy project. Run them with: spacy project run NAME")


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
        from .training.base import steps
    getattr(steps, step)(Downloads(data), work)


@app.command()
def bundle_lexicon(data: Path, counts: Path) -> None:
    from .cli.train import train

    train([Downloads(data)["imdb"]], BUNDLED, base="prior", save_counts=counts)


@app.command()
def train_answers(data: Path) -> None:
    from .training.answers import train_answer_model

    train_answer_model(Downloads(data)["circa"], DATA / "answers.npz")


@app.command()
def evaluate(data: Path, lexicon: str, output: Path) -> None:
    with needs_extra("evaluate"):
        from .evaluation.comparison import compare
    compare(Downloads(data), None if lexicon == "bundled" else Path(lexicon), output)


@app.command()
def reproduce(data: Path, output: Path) -> None:
    with needs_extra("evaluate"):
        from .evaluation.reproduce import reproduce

        reproduce(Downloads(data).require("imdb", "mpqa", "iqap"), output)


if __name__ == "__main__":
    run(app, "python -m spacy_psss.workflow")
