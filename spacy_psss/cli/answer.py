"""psss answer: what a reply says to a yes/no question."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import PsssError
from .options import LexiconFolder, PipelineName
from .terminal import printable


class Mode(StrEnum):
    """The values of the component's `answers` setting that give an answer."""

    learned = "learned"
    transformer = "transformer"
    paper = "paper"


def answer(
    question: Annotated[str, Argument(metavar="QUESTION", help="A yes/no question.")],
    reply: Annotated[str, Argument(metavar="REPLY", help="The reply to it.")],
    as_json: Annotated[bool, Option("--json", help="Print the whole exchange as JSON.")] = False,
    pipeline: PipelineName = None,
    lexicon: LexiconFolder = None,
    answers: Annotated[
        Mode | None,
        Option("--answers", help="Who reads the reply. Default: learned, or the pipeline's own."),
    ] = None,
    answer_model: Annotated[
        Path | None,
        Option(
            "--answer-model",
            metavar="DIR",
            help="A folder with the transformer's pretrained model. Default: from Hugging Face.",
        ),
    ] = None,
) -> None:
    """Read a reply as yes, no or uncertain, and give the reason.

    \b
    Example:
      psss answer "Was the hotel good?" "It was dreadful."
    """
    question, reply = printable(question).strip(), printable(reply).strip()
    if not question or not reply:
        raise PsssError(f"The {'reply' if question else 'question'} is empty.")
    settings = {"answers": answers.value} if answers else {}
    if answer_model:
        if answers not in (None, Mode.transformer):
            raise PsssError("--answer-model is only for --answers transformer.")
        settings = {"answers": Mode.transformer.value, "answer_model": str(answer_model)}
    import spacy_psss

    from ..display.wording import qualify
    from ..reading.cleaning import space_long_runs
    from .pipelines import load_pipeline

    loaded = load_pipeline(pipeline, lexicon, settings=settings)
    pair = space_long_runs(question), space_long_runs(reply)
    (exchange,) = spacy_psss.answer_pairs(loaded.nlp, [pair], name=loaded.component.name)
    if as_json:
        print(json.dumps(exchange))
    else:
        print(f"{exchange['answer']} ({qualify(exchange)})")
        print(printable(exchange["reason"]))
