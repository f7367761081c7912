"""The psss command. Each subcommand imports spaCy and the rest only when it runs."""

from collections.abc import Sequence
from typing import NoReturn

from .annotate import annotate
from .answer import answer
from .report import report
from .running import new_app, run
from .train import train
from .word import word

app = new_app("Sense-level emotions and indirect yes/no answers.")
for command in (annotate, answer, word, report, train):
    app.command(short_help=(command.__doc__ or "").partition("\n")[0])(command)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    run(app, "psss", arguments)
