"""Draws boards as SVG, for pages and for the figures of the manual."""

import zlib
from collections.abc import Iterable, Sequence

from checker.drawing import TILE, Drawing, Step
from checker.report.boards import Window, symbol_at, visible
from checker.report.markup import Markup, escaped, tag

FONT = 'font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle"'
FRAME = f'width="{TILE - 3}" height="{TILE - 3}" rx="3" fill="none" stroke-width="3"'
# They differ in more than colour, so that they can be told apart in print.
MARKED = f'{FRAME} stroke="#d97700"'
CHANGED = f'{FRAME} stroke="#0b57d0" stroke-dasharray="5 2"'
WRONG = f'{FRAME} stroke="#e0001b"'
LETTER = 8  # about the width of a letter in a caption


def shapes(steps: Iterable[Step], drawing: Drawing) -> Markup:
    """Return the definitions of the symbols, which the boards of a page or a figure refer to."""
    return _definitions({symbol for step in steps for row in step.grid for symbol in row}, drawing)


def element(step: Step, window: Window, drawing: Drawing) -> Markup:
    """Return a step's board, for a page that has its `shapes`."""
    return _element(step, window, _board(step, window, drawing.first_index, CHANGED))


def failed_board(step: Step, window: Window, drawing: Drawing) -> Markup:
    """Return a board with its wrong cell in red. It has its own shapes, by names of its own."""
    cells = ((r, c) for r in window.rows for c in window.columns)
    defined = _definitions({symbol_at(step.grid, cell) for cell in cells} - {""}, drawing)
    drawn = defined + _board(step, window, drawing.first_index, WRONG)
    prefix = f"s{zlib.crc32(drawn.encode()):x}-"
    drawn = drawn.replace("<g id='s", f"<g id='{prefix}").replace('href="#s', f'href="#{prefix}')
    return _element(step, window, Markup(drawn))


def _element(step: Step, window: Window, drawn: Markup) -> Markup:
    width, height = _size(window)
    labels = {"role": "img", "aria-label": step.title, "style": f"--width: {width}px"}
    return tag("svg", drawn, viewBox=f"0 0 {width} {height}", **labels)


def _size(window: Window) -> tuple[int, int]:
    """Return the width and the height of a board, with the numbers of its rows and columns."""
    return TILE * (len(window.columns) + 1), TILE * (len(window.rows) + 1)


def _definitions(symbols: set[str], drawing: Drawing) -> Markup:
    """A symbol that the problem does not know, as a program may print, is drawn as text."""

    def shape(symbol: str) -> str:
        is_known = symbol in drawing.tiles or not drawing.tiles
        return drawing.shape(symbol) if drawing.shape and is_known else _plain_shape(symbol)

    defined = "".join(f"<g id={_id(symbol)!r}>{shape(symbol)}</g>" for symbol in sorted(symbols))
    return Markup(f"<defs>{defined}</defs>")


def _board(step: Step, window: Window, first: int, changed: str) -> Markup:
    xs = {c: TILE * place for place, c in enumerate(window.columns, 1)}
    ys = {r: TILE * place for place, r in enumerate(window.rows, 1)}
    parts = [f'<g {FONT} font-size="9" fill="#565f6c">']
    parts += (f'<text x="{x + TILE // 2}" y="19">{c + first}</text>' for c, x in xs.items())
    parts += (f'<text x="13" y="{y + 15}">{r + first}</text>' for r, y in ys.items())
    parts.append("</g>\n")
    for r, y in ys.items():
        symbols = ((symbol_at(step.grid, (r, c)), x) for c, x in xs.items())
        parts += (
            f'<use href="#{_id(symbol)}" x="{x}" y="{y}"/>' for symbol, x in symbols if symbol
        )
        parts.append("\n")
    for cells, frame in (step.marked, MARKED), (step.changed, changed):
        shown = sorted((r, c) for r, c in cells if r in ys and c in xs)
        parts += (f'<rect x="{xs[c] + 1.5}" y="{ys[r] + 1.5}" {frame}/>\n' for r, c in shown)
    return Markup("".join(parts))


def figure(steps: Sequence[Step], drawing: Drawing) -> str:
    """Return a file with the boards in a row. Its own white ground suits a light or a dark page."""
    parts, left, height = [], 0, 0
    for step in steps:
        window = Window(range(len(step.grid)), range(len(step.grid[0])))
        wide, high = _size(window)
        room = max(wide + TILE, LETTER * len(step.title) + TILE)
        middle = left + room // 2 + TILE // 2
        parts += [
            f'<text x="{middle}" y="22" {FONT} font-size="13" fill="#1c222b">'
            f"{escaped(step.title)}</text>",
            f'<g transform="translate({middle - (wide + TILE) // 2} {TILE})">',
            f"{_board(step, window, drawing.first_index, CHANGED)}</g>",
        ]
        left, height = left + room, max(height, high + TILE * 5 // 3)
    width = left + TILE // 2
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width * 5 // 4}" height="{height * 5 // 4}">',
            f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
            shapes(steps, drawing),
            *parts,
            "</svg>\n",
        ]
    )


def _id(symbol: str) -> str:
    return "s" + symbol[:20].encode(errors="surrogateescape").hex()


def _plain_shape(symbol: str) -> str:
    text = visible(symbol)
    size = min(13, 36 // max(len(text), 1))
    return (
        f'<rect width="{TILE}" height="{TILE}" fill="#e9ebee" stroke="#b4b9c1"/>'
        f'<text x="{TILE // 2}" y="17" {FONT} font-size="{size}">{escaped(text)}</text>'
    )
