"""Names and packs the files of an export, so that they open on any system."""

import io
import re
import zipfile
from collections.abc import Mapping


def portable_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.]+", "-", name).strip("-_.") or "unnamed"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of the files. Order, date and mode are fixed, so its bytes are too.

    It has no entries for folders, because Mooshak stops unpacking at the first one.
    """
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
