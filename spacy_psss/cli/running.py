"""How a command line app starts and ends: one line for an error, nothing for a closed pipe."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from ..errors import PsssError
from .terminal import note


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def run(app: typer.Typer, name: str, arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the app and exit: 0 on success, 1 on bad input, 2 on bad usage, 130 if interrupted."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Unwinding, where the default is to die at once, removes a half-written output file.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(_exit_code(app, name, list(sys.argv[1:] if arguments is None else arguments)))
    finally:
        signal.signal(signal.SIGTERM, previous)


def tune_for_bulk(processes: int | None) -> None:
    """Call it before numpy loads."""
    gc.set_threshold(50_000)  # by default, a tenth of the time goes on looking for cycles
    if processes != 1:  # numpy's threads would compete with the workers
        for library in ("OMP", "OPENBLAS", "MKL"):
            os.environ.setdefault(f"{library}_NUM_THREADS", "1")


def _exit_code(app: typer.Typer, name: str, arguments: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        with command.make_context(name, arguments or ["--help"]) as context:
            command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes again on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except PsssError as error:
        note(f"Error: {error}")
        return 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        note(f"Error: {where}{error.strerror or error}")
        return 1
    except Exception as error:
        # The class of usage errors is click's in some versions of typer, and private in others.
        if not hasattr(error, "format_message"):
            raise
        usage = getattr(getattr(error, "ctx", None), "command_path", name)
        note(f"Error: {error.format_message()} (see {usage} --help)")
        return 2
    return 0
