"""The `mechlab` command. Each subcommand is a module here, imported only when it is asked for."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

import click

from mechlab.cli.terminal import printable
from mechlab.model.errors import DesignError, nearest

COMMANDS = ("simulate", "check", "convert", "plan", "optimise", "risk", "sweep")


def _imported(module: str) -> ModuleType:
    """Libraries make many objects and no garbage, so collecting among them, now or at exit, only costs time."""
    if "numpy" in sys.modules:
        return import_module(module)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are too small to repay starting its threads.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Looking for them reads every installed package.
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command = _imported(f"mechlab.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in COMMANDS:
            return super().resolve_command(ctx, args)
        if not os.path.exists(args[0]) and "." not in args[0] and (hint := nearest(args[0], COMMANDS)):  # noqa: PTH110
            raise DesignError(f"{args[0]}: no such command or file{hint}")
        return "", self.get_command(ctx, "window"), args


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="mechlab")
@click.pass_context
def mechlab(context: click.Context, /, **_: Any) -> None:
    """Design a mech and see what its heat will do. With no command, opens the window, on FILE if one is given."""
    if context.invoked_subcommand is None:
        context.invoke(_imported("mechlab.cli.window").command, files=())


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        status = mechlab.main(arguments, prog_name="mechlab", standalone_mode=False)
    except (DesignError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"mechlab: {printable(message)}", file=sys.stderr)
        return 2
    except MemoryError:
        click.echo("mechlab: there is not enough memory for this design and scenario", file=sys.stderr)
        return 2
    except click.Abort:
        return 130
    return status if isinstance(status, int) else 0
