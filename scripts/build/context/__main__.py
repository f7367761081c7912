"""The steps that build the context model: `python -m scripts.build.context STEP DATA WORK`."""

from pathlib import Path

import typer

from spacy_psss.storage import DATA

from ...downloads import Downloads
from .distilling import distil
from .teacher import train_teacher
from .unlabelled import label_text

SETS = ("sst", "dynasent", "emobank", "goemotions", "xed", "brighter", "aste", "dmaste", "oats")
app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def teach(data: Path, work: Path) -> None:
    train_teacher(Downloads(data).require(*SETS), work / "teacher.pt")


@app.command()
def label(data: Path, work: Path) -> None:
    label_text(Downloads(data), work / "teacher.pt", work / "labelled")


@app.command(name="distil")
def distil_network(data: Path, work: Path) -> None:
    folder = Downloads(data).require(*SETS)
    distil(folder, work / "labelled", work / "student.checkpoint", DATA / "context.npz")


if __name__ == "__main__":
    app()
