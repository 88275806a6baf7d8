"""Reads COLUMNS ROWS SEED, and prints a perfect maze, carved by depth-first search."""

import random

Cell = tuple[int, int]  # (column, row)

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def neighbours(cell: Cell, columns: int, rows: int) -> list[Cell]:
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]
    return [(x, y) for x, y in around if 0 <= x < columns and 0 <= y < rows]


def carve(columns: int, rows: int, rng: random.Random) -> list[tuple[Cell, Cell]]:
    """The edges of a random spanning tree. Recursion would be too deep for a large maze."""
    passages = []
    stack = [(0, 0)]
    visited = {(0, 0)}
    while stack:
        cell = stack[-1]
        choices = [other for other in neighbours(cell, columns, rows) if other not in visited]
        if not choices:
            stack.pop()
            continue
        chosen = rng.choice(choices)
        passages.append((cell, chosen))
        visited.add(chosen)
        stack.append(chosen)
    return passages


def draw(columns: int, rows: int, passages: list[tuple[Cell, Cell]]) -> str:
    tiles = [["#"] * (2 * columns + 1) for _ in range(2 * rows + 1)]
    for y in range(rows):
        for x in range(columns):
            tiles[2 * y + 1][2 * x + 1] = " "
    for (x1, y1), (x2, y2) in passages:
        tiles[y1 + y2 + 1][x1 + x2 + 1] = " "
    return "\n".join(map("".join, tiles))


def main() -> None:
    columns, rows, seed = map(int, input().split())
    print(draw(columns, rows, carve(columns, rows, random.Random(seed))))


if __name__ == "__main__":
    main()
