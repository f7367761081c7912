"""psss answer: what a reply says to a yes/no question."""

import json
from typing import Annotated

from typer import Argument, Option

from ..errors import PsssError
from .options import LexiconFolder, PipelineName
from .terminal import printable


def answer(
    question: Annotated[str, Argument(metavar="QUESTION", help="A yes/no question.")],
    reply: Annotated[str, Argument(metavar="REPLY", help="The reply to it.")],
    as_json: Annotated[bool, Option("--json", help="Print the whole exchange as JSON.")] = False,
    pipeline: PipelineName = None,
    lexicon: LexiconFolder = None,
) -> None:
    """Read a reply as yes, no or uncertain, and give the reason.

    \b
    Example:
      psss answer "Was the hotel good?" "It was dreadful."
    """
    question, reply = printable(question).strip(), printable(reply).strip()
    if not question or not reply:
        raise PsssError(f"The {'reply' if question else 'question'} is empty.")
    import spacy_psss

    from ..display.wording import qualify
    from .pipelines import load_pipeline

    loaded = load_pipeline(pipeline, lexicon)
    (exchange,) = spacy_psss.answer_pairs(
        loaded.nlp, [(question, reply)], name=loaded.component.name
    )
    if as_json:
        print(json.dumps(exchange))
    else:
        print(f"{exchange['answer']} ({qualify(exchange)})")
        print(printable(exchange["reason"]))
