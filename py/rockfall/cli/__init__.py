"""The command line."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from rockfall.errors import NoProofError, RockfallError

NO_PROOF = 3  # exit code; 1 is any other refusal, and 2 is wrong usage
INTERRUPTED = 130  # as a shell reports Ctrl-C

_MODULES = {
    "serve": "serving",
    "solve": "solving",
    "certificate": "solving",
    "verify": "solving",
    "trace": "tables",
    "tower": "tables",
    "diagnose": "diagnosing",
    "keys": "diagnosing",
    "debug": "debugging",
    "check": "checking",
}


class _LazyGroup(click.Group):
    """Imports only the command that is run, since imports are most of a command's time."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would exit with 1, which says that something is false
            sys.exit(INTERRUPTED)


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 120},
)
@click.version_option(package_name="rockfall", message="%(prog)s %(version)s")
def _rockfall() -> None:
    """Proved answers for the falling-rock puzzle of Advent of Code 2022, day 17."""


def main() -> None:
    """Run a command. A refusal is one line on standard error, with no traceback."""
    if sys.stdout is None:
        _refuse("Cannot write the result: standard output is closed.")
    try:
        # On Windows, click would expand wildcards in the command that `check` is to run.
        _rockfall(prog_name="rockfall", windows_expand_args=False)
    except NoProofError as error:
        _refuse(f"{error} To search longer, raise --budget.", NO_PROOF)
    except RockfallError as error:
        _refuse(str(error))
    except OSError as error:
        subject = f"Cannot use {error.filename!r}" if error.filename else "Cannot write the result"
        _refuse(f"{subject}: {error.strerror or error}.")


def _refuse(message: str, code: int = 1) -> NoReturn:
    with suppress(OSError):
        click.echo(f"rockfall: {message}", err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # or Python tries again as it exits, and complains
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)
