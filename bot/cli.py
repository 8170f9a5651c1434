"""The `umpire` command. Each subcommand imports only what it needs, so that `umpire health` stays quick."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.errors import Refusal
from bot.settings import PORTAL, Misconfigured, load_settings

app = typer.Typer(
    help="A Discord bot that referees miniature wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_MOST_PROBLEMS = 20
_LARGEST_FILE = 2**30


@app.command()
def serve() -> None:
    """Run the bot. Reads DISCORD_TOKEN and UMPIRE_DATABASE, also from .env."""
    with _one_line_errors():
        settings = load_settings()
        from bot import serving

        serving.serve(settings)


@app.command()
def demo() -> None:
    """Play the example battles against a simulated Discord, and print the cards. Needs no token."""
    _need_simulation("demo")
    from bot.simulated.demo import play_examples

    asyncio.run(play_examples())


@app.command()
def playground(port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0) -> None:
    """Try the bot in a Discord-like page on this machine. Needs no token."""
    _need_simulation("playground")
    from bot.simulated.playground import open_playground

    with _one_line_errors():
        open_playground(port)


@app.command()
def verify(
    files: list[Path],
    strict: Annotated[bool, typer.Option("--strict", help="Also fail if anything is unchecked.")] = False,
) -> None:
    """Check an export or a reveal, offline. Give all the parts of one that came in several, in order."""
    from bot.archive.reading import read_archive
    from bot.archive.verify import Check

    check = Check()
    for file in files:
        try:
            archive = read_archive(file.name, file.read_bytes(), _LARGEST_FILE)
            if len(files) > 1 and not archive.part:
                _fail(f"{file} is a whole file. Check one at a time.")
            check.take(archive)
        except OSError as error:
            _fail(f"{file} can't be read: {error.strerror}.")
        except Refusal as reason:
            _fail(str(reason))
    verdict = check.verdict
    if check.part and not check.part.last:
        verdict.problems.append(f"Part {check.part.number + 1} is missing. Give every part, in order.")
    for problem in verdict.problems[:_MOST_PROBLEMS]:
        typer.echo(f"FAILED  {problem}")
    if (more := len(verdict.problems) - _MOST_PROBLEMS) > 0:
        typer.echo(f"FAILED  And {more:,} more.")
    typer.echo(verdict.summary())
    if verdict.problems:
        _fail("This file does not hold.")
    if strict and not verdict.complete:
        _fail("Not everything could be checked.")
    typer.echo("Everything holds." if verdict.complete else "Everything that could be checked holds.")


@app.command()
def backup(file: Path) -> None:
    """Write a consistent copy of the SQLite database, even while the bot runs."""
    from bot.service.hosting.backups import back_up

    with _one_line_errors():
        back_up(load_settings().database, file)
    typer.echo(f"Backed up to {file}. It holds seeds that are not yet revealed, so keep it private.")


@app.command()
def restore(file: Path) -> None:
    """Make a backup the SQLite database, and keep the one that it replaces. Stop the bot first."""
    from bot.service.hosting import backups

    with _one_line_errors():
        aside = asyncio.run(backups.restore(load_settings().database, file))
    kept = f" The database that it replaced is now {aside}." if aside else ""
    typer.echo(f"Restored {file}, with a new dice seed for every channel.{kept}")


@app.command("copy-to-postgres")
def copy_database(url: str) -> None:
    """Copy the SQLite database into an empty PostgreSQL database. Stop the bot first."""
    from bot.service.hosting.backups import copy_to_postgres

    with _one_line_errors():
        rows = asyncio.run(copy_to_postgres(load_settings().database, url))
    typer.echo(f"Copied {rows:,} rows. Set UMPIRE_DATABASE to that URL, and start the bot.")


@app.command()
def health() -> None:
    """Exit 0 if the bot with these settings has both Discord's gateway and its database."""
    from bot.health import read, report_path

    try:
        problem, remark = read(report_path(load_settings()))
    except Misconfigured as error:
        problem, remark = str(error), ""
    if problem:
        _fail(problem)
    typer.echo(f"Healthy. {remark}".strip())


@app.command()
def doctor() -> None:
    """Check the settings, the database, the token and the application's set-up at Discord. Changes nothing."""
    from bot.doctor import examine
    from bot.text.words import count

    async def report() -> int:
        problems = 0
        async for level, text in examine():
            problems += level == "problem"
            typer.echo(f"{level.upper() if level == 'problem' else level:9}{text}")
        return problems

    logging.getLogger("discord").setLevel(logging.ERROR)  # Its warnings would repeat the findings.
    if problems := asyncio.run(report()):
        _fail(f"Found {count(problems, 'problem')}. An application is set up at {PORTAL}")
    typer.echo("Found no problem.")


@contextmanager
def _one_line_errors() -> Iterator[None]:
    from bot.service.hosting.backups import StorageError

    try:
        yield
    except (Misconfigured, StorageError) as error:
        _fail(str(error))


def _need_simulation(command: str) -> None:
    if find_spec("simcord") is None:
        _fail(f'umpire {command} needs the extra [demo]. In the checkout, run: pip install ".[demo]"')


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
