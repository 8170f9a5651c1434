"""What every bot would import or build for itself. The process that the bots are forked from does it once."""

import gc
import importlib

from sqlalchemy.orm import configure_mappers

from bot.dice import notation
from bot.records import Tagged, adapter
from bot.rules import SYSTEMS

for module in ("bot.cli", "bot.serving", "alembic.command", "sqlalchemy.dialects.sqlite.aiosqlite"):
    importlib.import_module(module)
configure_mappers()
notation.parse("d6")
for family in Tagged.__subclasses__():
    for member in family.family.values():
        adapter(member)
CODECS = [system.codec for system in SYSTEMS.values()]
gc.freeze()
