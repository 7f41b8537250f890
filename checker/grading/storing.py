"""Keeps records as JSON. Only the version of the judge that wrote one reads it."""

import json
from typing import Any


def dumped(value: object) -> bytes:
    """Return one line of JSON. The value may hold dataclasses and bytes."""

    def plain(part: object) -> dict[str, object]:
        if isinstance(part, bytes):
            return {"": "bytes", "text": part.decode("latin-1")}
        return {"": type(part).__name__, **vars(part)}

    return json.dumps(value, default=plain, separators=(",", ":")).encode()


def loaded(data: bytes, *kinds: type) -> Any:
    """Undo `dumped`, for a value whose dataclasses are of these kinds."""
    by_name = {kind.__name__: kind for kind in kinds}

    def record(fields: dict[str, Any]) -> object:
        kind = fields.pop("", None)
        if kind == "bytes":
            return fields["text"].encode("latin-1")
        fields = {name: tuple(v) if type(v) is list else v for name, v in fields.items()}
        return by_name[kind](**fields) if kind else fields

    return json.loads(data, object_hook=record)
