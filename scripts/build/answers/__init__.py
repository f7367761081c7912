"""Training of the answer models: `python -m scripts.build.answers STEP DATA WORK`."""

from pathlib import Path

from spacy_psss.errors import PsssError, needs_extra

from ...downloads import Downloads

STEPS = ("choose-words", "train-teacher", "label-pairs", "train-default", "bundle-adapter")


def run_step(step: str, data: Path, work: Path) -> None:
    if step not in STEPS:
        raise PsssError(f"The steps for answers are: {', '.join(STEPS)}.")
    with needs_extra("base"):
        from . import steps
    getattr(steps, step.replace("-", "_"))(Downloads(data), work)


def train_answer_model(circa: Path, output: Path) -> None:
    """Every step. The other data sets lie beside Circa's folder."""
    from . import steps

    data, work = circa.parents[1], Path("training", "answers")
    for step in STEPS[:3]:
        run_step(step, data, work)
    steps.train_default(Downloads(data), work, output)
    steps.bundle_adapter(Downloads(data), work)
