"""A zip file, opened only if it unpacks within the limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import Refusal
from bot.rosters import bounds

CHUNK = 2**16
_DIRECTORY_ENTRY = b"PK\x01\x02"


class Zipped:
    def __init__(self, data: bytes) -> None:
        bounds.require(data.count(_DIRECTORY_ENTRY), bounds.PACKED_FILES, "files packed in it")
        with _unpacking():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in self._zip.infolist() if not _is_litter(member.filename)]
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}
        self.names = self._members.keys()
        self.size = sum(member.file_size for member in members)
        bounds.require_bytes(self.size, bounds.UNPACKED_BYTES, "That file unpacks to")
        self._unpacked = 0

    def chunks(self, name: str) -> Iterator[bytes]:
        member = self._members[name]
        # Python unpacks the other methods without a bound, whatever size the file declares.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("That file has a password or an unusual compression. Unpack it, and send the list itself.")
        with _unpacking(), self._zip.open(member) as stream:
            while chunk := stream.read(CHUNK):
                self._unpacked += len(chunk)  # a workbook can name one part as many sheets
                bounds.require_bytes(self._unpacked - CHUNK, bounds.UNPACKED_BYTES, "That file unpacks to")
                yield chunk


def _is_litter(name: str) -> bool:
    return name.endswith(("/", ".DS_Store")) or name.startswith("__MACOSX/")


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        raise Refusal("That file is damaged or cut short. Save it again and send the new one.") from None
