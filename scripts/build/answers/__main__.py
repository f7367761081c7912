"""Run one step of the answer models' training."""

import typer

from spacy_psss.errors import PsssError

from . import run_step

if __name__ == "__main__":
    try:
        typer.run(run_step)
    except PsssError as error:
        raise SystemExit(f"Error: {error}") from None
