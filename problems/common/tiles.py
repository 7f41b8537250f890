"""How the boards look on a page, and in a figure."""

from __future__ import annotations

from collections.abc import Mapping

COMMON_TILES = {"*": "mine", "?": "closed", **dict.fromkeys("012345678", "open")}
INKS = ("737b87", "1238d4", "13701b", "cc1212", "10107a", "7a1010", "0b7078", "111111", "5c5c5c")
OPEN = '<rect width="24" height="24" fill="#e9ebee" stroke="#b4b9c1"/>'
RAISED = (
    '<path d="M0 0h24L0 24z" fill="#eef1f5"/><path d="M24 0v24H0z" fill="#7b8491"/>'
    '<rect x="2" y="2" width="20" height="20" fill="{}"/>'
)
SHAPES = {
    "open": OPEN,
    "closed": RAISED.format("#b9c0ca"),
    # The tick is for those who cannot tell green from grey, and for print.
    "safe": RAISED.format("#9fd6a8")
    + '<path d="M8 12l3 3 5-7" fill="none" stroke="#14622b" stroke-width="1.6"/>',
    "flag": RAISED.format("#b9c0ca")
    + '<path d="M8 4v11l12-5.5z" fill="#d1121f"/><path d="M7 4h1.5v16H7z"/>',
    "mine": OPEN
    + '<path d="M12 4v16M4 12h16M6.5 6.5l11 11M17.5 6.5l-11 11" stroke="#111" stroke-width="1.4"/>'
    '<circle cx="12" cy="12" r="5.2"/><circle cx="10.3" cy="10.3" r="1.3" fill="#fff"/>',
}


def tile_shape(tiles: Mapping[str, str], symbol: str) -> str:
    """Return the SVG of a symbol. `tiles` names one of SHAPES for each."""
    kind = tiles[symbol]
    if kind != "open" or not symbol.isdigit():
        return SHAPES[kind]
    return OPEN + (
        '<text x="12" y="17.5" font-family="DejaVu Sans, Verdana, sans-serif" font-size="15" '
        f'font-weight="bold" text-anchor="middle" fill="#{INKS[int(symbol)]}">{symbol}</text>'
    )
