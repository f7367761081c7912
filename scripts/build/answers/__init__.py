"""Training of the answer models: `python -m scripts answers STEP DATA WORK`."""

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
