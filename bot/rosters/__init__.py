"""Army lists as players bring them: from a file or pasted text to recruits, and back to CSV."""

from bot.rosters.bounds import UPLOAD_BYTES
from bot.rosters.export import write_csv
from bot.rosters.files import read_file, read_text
from bot.rosters.roster import Roster, Skipped

__all__ = ["UPLOAD_BYTES", "Roster", "Skipped", "read_file", "read_text", "write_csv"]
