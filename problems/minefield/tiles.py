"""How the boards look on a page."""

from __future__ import annotations

from pathlib import Path

COMMON_TILES = {"*": "mine", "?": "closed", **{str(n): f"open n{n}" for n in range(9)}}


def tile_css() -> str:
    return Path(__file__).with_name("tiles.css").read_text(encoding="utf-8")
