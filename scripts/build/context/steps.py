"""The steps of the `context` workflow. Slow results are kept in a work folder for later steps."""

from pathlib import Path

from spacy_psss.storage import DATA

from ...downloads import Downloads
from .distilling import distil, refine
from .doubtful import label_doubtful
from .reworded import label_reworded
from .teacher import train_teacher
from .unlabelled import label_text

SETS = ("sst", "dynasent", "emobank", "goemotions", "xed", "brighter", "aste", "dmaste", "oats")
TEACHER, LABELLED, CHECKPOINT = "teacher.pt", "labelled", "student.checkpoint"


def teach(data: Downloads, work: Path) -> None:
    train_teacher(data.require(*SETS), work / TEACHER)


def label(data: Downloads, work: Path) -> None:
    for label_round in (label_text, label_doubtful, label_reworded):
        label_round(data, work / TEACHER, work / LABELLED)


def distil_network(data: Downloads, work: Path) -> None:
    data.require(*SETS)
    distil(data, work / LABELLED, work / CHECKPOINT, DATA / "context.npz")


def refine_network(data: Downloads, work: Path) -> None:
    data.require(*SETS)
    refine(data, work / LABELLED, work / f"refined-{CHECKPOINT}", DATA / "context.npz")


STEPS = {"teach": teach, "label": label, "distil": distil_network, "refine": refine_network}
