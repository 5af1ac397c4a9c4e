"""titlegen"""

import io
import sys
from importlib import import_module
from typing import Any

import click

from titlegen.cli.safe_text import for_terminal
from titlegen.errors import OptionError, TitlegenError
from titlegen.installation import installed

COMMANDS = ("predict", "serve", "score", "explain", "evaluate", "compare", "train", "data")


class WrongCall(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Imports only the command that is run, and turns users' errors into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command = getattr(import_module(f"titlegen.cli.{cmd_name}"), cmd_name)
        if ctx.resilient_parsing:  # The shell is asking for completions.
            from titlegen.cli.completion import add_completions

            add_completions(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """click would cut each summary off at the end of its line."""
        commands = {name: self.get_command(ctx, name) for name in COMMANDS}
        summaries = [(n, c.get_short_help_str(sys.maxsize)) for n, c in commands.items() if c]
        with formatter.section("Commands"):
            formatter.write_dl(summaries)

    def invoke(self, ctx: click.Context) -> Any:
        # Titles hold Greek and subscripts. A file gets them in UTF-8, whatever the locale.
        if isinstance(sys.stdout, io.TextIOWrapper):
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="replace")
        sys.stderr = sys.stderr or io.StringIO()  # A progress bar would fail on a closed one.
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise WrongCall(for_terminal(str(error))) from None
        except TitlegenError as error:
            raise click.ClickException(for_terminal(str(error))) from None
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        except BrokenPipeError:
            raise  # click ends quietly, as `titlegen predict … | head` needs.
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(for_terminal(cause)) from None


def _show_version(ctx: click.Context, _: click.Parameter, is_wanted: bool) -> None:
    if is_wanted and not ctx.resilient_parsing:
        click.echo(f"{ctx.info_name}, version {installed().version}")
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def main() -> None:
    """Propose titles for patent claims. Claims never leave this machine.

    \b
    Example:
      titlegen predict claim.txt

    \b
    To complete commands with Tab (in zsh, write zsh_source):
      eval "$(_TITLEGEN_COMPLETE=bash_source titlegen)"
    """
