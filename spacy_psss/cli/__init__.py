"""The psss command. Each subcommand imports spaCy and the rest only when it runs."""

from collections.abc import Sequence
from typing import NoReturn

from .running import new_app, run

app = new_app("Sense-level emotions and indirect yes/no answers.")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    run(app, "psss", arguments)
