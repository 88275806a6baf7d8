#!/usr/bin/env python3
"""Makes the README's picture: plays Dots in tmux, and writes what the terminal shows as SVG.

Usage, with the tools on PATH: scripts/screenshot.py > man/pictures/dots-screen.svg
"""

import html
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from typing import Iterator, NamedTuple

COLUMNS, ROWS = 96, 33
CELL_WIDTH, CELL_HEIGHT = 9, 18
FOREGROUND, BACKGROUND = "#e4e4e4", "#16181d"
TIMEOUT_SECONDS = 30

# Two computer players make the moves so far, and two people take over.
GAME = """record=$(dots-play --new -z 8 -s 5 -1 intermediate -2 intermediate -m 92)
moves=$(echo "$record" | sed -n 's/^moves: //p')
exec dots-play -z 8 --moves "$moves" --name Ann --other-name Bo"""

# Each block character as a rectangle in half cells: left, top, width and height. They are drawn as
# shapes, because in a browser's font they would leave seams.
BLOCKS = {
    "▀": (0, 0, 2, 1),
    "▌": (0, 0, 1, 2),
    "▘": (0, 0, 1, 1),
    "▝": (1, 0, 1, 1),
    "▖": (0, 1, 1, 1),
    "▗": (1, 1, 1, 1),
}
INVERSES = {"▐": "▌", "▜": "▖", "▛": "▗"}


class Pen(NamedTuple):
    foreground: str = FOREGROUND
    background: str = BACKGROUND
    bold: bool = False
    reverse: bool = False


def capture() -> str:
    """Returns the screen with its colours, once the game waits for a move."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "XDG_DATA_HOME": folder, "LC_ALL": "C.UTF-8", "NO_COLOR": ""}

        def tmux(*arguments: str) -> str:
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket", *arguments]
            return subprocess.check_output(command, env=environment, encoding="utf-8")

        size = ["-x", str(COLUMNS), "-y", str(ROWS)]
        program = ["env", "TERM=screen-256color", "COLORFGBG=15;0", "sh", "-c", GAME]
        tmux("new-session", "-d", *size, *program)
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while time.monotonic() < deadline:
                screen = tmux("capture-pane", "-p", "-e", "-N")
                if "your move" in screen and "menu" in screen:
                    return screen
                time.sleep(0.05)
            sys.exit("screenshot.py: the game did not appear")
        finally:
            tmux("kill-server")


def xterm_colour(index: int) -> str:
    """Colours 16 to 231 are a cube, and the rest are greys."""
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = ((index - 16) // step % 6 for step in (36, 6, 1))
    return "#" + "".join(f"{55 + 40 * level if level else 0:02x}" for level in levels)


def apply_codes(pen: Pen, parameters: str) -> Pen:
    """Follows one SGR escape sequence."""
    for code in re.findall(r"[34]8;5;\d+|\d+", parameters or "0"):
        if code == "0":
            pen = Pen()
        elif code in ("1", "22"):
            pen = pen._replace(bold=code == "1")
        elif code in ("7", "27"):
            pen = pen._replace(reverse=code == "7")
        elif code == "39":
            pen = pen._replace(foreground=FOREGROUND)
        elif code == "49":
            pen = pen._replace(background=BACKGROUND)
        elif code.startswith("38;"):
            pen = pen._replace(foreground=xterm_colour(int(code[5:])))
        elif code.startswith("48;"):
            pen = pen._replace(background=xterm_colour(int(code[5:])))
    return pen


def read_rows(screen: str) -> Iterator[list[tuple[str, Pen]]]:
    pen = Pen()
    for line in screen.splitlines():
        cells = []
        for parameters, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not character:
                pen = apply_codes(pen, parameters)
                continue
            swapped = Pen(pen.background, pen.foreground, pen.bold)
            is_swapped = pen.reverse != (character in INVERSES)
            cells.append((INVERSES.get(character, character), swapped if is_swapped else pen))
        yield cells


def rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x * CELL_WIDTH:g}" y="{y * CELL_HEIGHT:g}" width="{width * CELL_WIDTH:g}"'
        f' height="{height * CELL_HEIGHT:g}" fill="{colour}"/>'
    )


def draw_run(column: int, row: int, text: str, pen: Pen) -> Iterator[str]:
    """Draws characters that share a pen."""
    if pen.background != BACKGROUND:
        yield rectangle(column, row, len(text), 1, pen.background)
    letters = {}
    for at, character in enumerate(text, column):
        if character in BLOCKS:
            left, top, width, height = (half / 2 for half in BLOCKS[character])
            yield rectangle(at + left, row + top, width, height, pen.foreground)
        elif character != " ":
            letters[at * CELL_WIDTH] = character
    if letters:
        weight = ' font-weight="bold"' if pen.bold else ""
        yield (
            f'<text x="{" ".join(map(str, letters))}" y="{(row + 0.78) * CELL_HEIGHT:g}"'
            f' fill="{pen.foreground}"{weight}>{html.escape("".join(letters.values()))}</text>'
        )


def main() -> None:
    width, height = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" shape-rendering="crispEdges"'
        ' font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">',
        rectangle(0, 0, COLUMNS, ROWS, BACKGROUND),
    ]
    for row, cells in enumerate(read_rows(capture())):
        column = 0
        for pen, run in itertools.groupby(cells, key=lambda cell: cell[1]):
            text = "".join(character for character, _ in run)
            lines += draw_run(column, row, text, pen)
            column += len(text)
    sys.stdout.buffer.write("\n".join([*lines, "</svg>\n"]).encode())


if __name__ == "__main__":
    main()
