"""Databases for tests: a SQLite file, or one made on the PostgreSQL server that UMPIRE_TEST_POSTGRES names."""

import asyncio
import os
import secrets
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from sqlalchemy import make_url
from typer.testing import CliRunner

from bot.cli import app

SERVER = os.environ.get("UMPIRE_TEST_POSTGRES", "")


@asynccontextmanager
async def new_postgres():
    """The URL of an empty database. Skips the test if there is no server."""
    if not SERVER:
        pytest.skip("UMPIRE_TEST_POSTGRES is not set")
    name = f"umpire_test_{secrets.token_hex(6)}"
    await sql(SERVER, f"CREATE DATABASE {name}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        await sql(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


async def sql(database, statement):
    """The rows, over a connection of its own."""
    if "://" not in str(database):
        with closing(sqlite3.connect(database, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()
    import asyncpg

    connection = await asyncpg.connect(database)
    try:
        return [tuple(row) for row in await connection.fetch(statement)]
    finally:
        await connection.close()


async def umpire(database, *arguments, **env):
    """Run the command line, for anything but `serve`."""
    env = {"UMPIRE_DATABASE": str(database), **env}
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)), env=env, catch_exceptions=False)
