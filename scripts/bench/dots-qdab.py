#!/usr/bin/env python3
"""dots-qdab.py PORT SECONDS: QDab as an exec: player of Dots, on 6x6 dots.

QDab's server must be listening on that port of 127.0.0.1. It answers with a set of lines, which
may be a whole turn. A line is named here by its cell (x, y) in the picture of the board.
"""

import json
import socket
import sys

Line = tuple[int, int]

# QDab's two bit masks. They are named for the strings, which cross the lines.
MASKS: dict[str, list[Line]] = {
    "H": [(2 * (bit % 6), 2 * (bit // 6) + 1) for bit in range(30)],
    "V": [(2 * (bit // 6) + 1, 2 * (bit % 6)) for bit in range(30)],
}


def drawn_lines(picture: str) -> set[Line]:
    rows = picture.split("/")
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in "-|"}


def closes_box(line: Line, drawn: set[Line]) -> bool:
    x, y = line
    boxes = [(x, y - 1), (x, y + 1)] if x % 2 else [(x - 1, y), (x + 1, y)]
    after = drawn | {line}
    return any({(a - 1, b), (a + 1, b), (a, b - 1), (a, b + 1)} <= after for a, b in boxes)


def move_name(line: Line) -> str:
    x, y = line
    return f"{'abcdef'[x // 2]}{y // 2 + 1}-{'abcdef'[(x + 1) // 2]}{(y + 1) // 2 + 1}"


def ask(port: int, seconds: float, picture: str, turn: int) -> list[Line]:
    drawn = drawn_lines(picture)
    board = {
        **{
            name: sum(1 << bit for bit, line in enumerate(lines) if line in drawn)
            for name, lines in MASKS.items()
        },
        "S": [picture.count("1"), picture.count("2")],
        "Now": turn % 2,
        "Turn": turn,
    }
    question = {"Algorithm": "quctann", "Board": board, "Timeout": round(1000 * seconds)}
    request = {"id": 1, "method": "Server.MakeMove", "params": [question]}
    with socket.create_connection(("127.0.0.1", port)) as server:
        server.sendall(json.dumps(request).encode())
        answer = json.loads(server.makefile().readline())["result"]
    return [
        line
        for name, lines in MASKS.items()
        for bit, line in enumerate(lines)
        if answer[name] >> bit & 1 and line not in drawn
    ]


def main() -> None:
    port, seconds = int(sys.argv[1]), float(sys.argv[2])
    picture = ""
    pending: list[Line] = []
    turn: int | None = None
    for text in sys.stdin:
        key, *values = text.split()
        if key == "position":
            picture = values[0]
        elif key == "go":
            drawn = drawn_lines(picture)
            if turn is None:
                turn = len(drawn)  # no box is closed in the opening
            pending = pending or ask(port, seconds, picture, turn)
            line = max(pending, key=lambda line: closes_box(line, drawn))
            pending.remove(line)
            if not closes_box(line, drawn):
                turn += 2
                pending = []
            print(move_name(line), flush=True)


if __name__ == "__main__":
    main()
