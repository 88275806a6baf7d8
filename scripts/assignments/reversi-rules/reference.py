"""Reversi: answers each line of POSITION TAB MOVE with the next position, or with "illegal"."""

import sys
from math import isqrt

Board = list[list[str]]  # board[row][column] is "X", "O" or "-"
Square = tuple[int, int]  # (row, column)

EMPTY = "-"
OPPONENT = {"X": "O", "O": "X"}
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def enclosed(board: Board, player: str, move: Square, direction: Square) -> list[Square]:
    """The opponent's discs between the move and the player's nearest disc in one direction."""
    run: list[Square] = []
    row, column = move[0] + direction[0], move[1] + direction[1]
    while 0 <= row < len(board) and 0 <= column < len(board):
        if board[row][column] == player:
            return run
        if board[row][column] == EMPTY:
            break
        run.append((row, column))
        row, column = row + direction[0], column + direction[1]
    return []


def flips(board: Board, player: str, move: Square) -> list[Square]:
    """The discs that a move flips. A move that flips none is illegal."""
    if board[move[0]][move[1]] != EMPTY:
        return []
    return [disc for way in DIRECTIONS for disc in enclosed(board, player, move, way)]


def can_move(board: Board, player: str) -> bool:
    sides = range(len(board))
    return any(flips(board, player, (row, column)) for row in sides for column in sides)


def play(board: Board, player: str, name: str) -> bool:
    """Makes the move with that name, such as "d3" or "pass". Returns whether it was legal."""
    if name == "pass":
        return not can_move(board, player)
    move = (int(name[1]) - 1, ord(name[0]) - ord("a"))
    flipped = flips(board, player, move)
    if not flipped:
        return False
    for row, column in [move, *flipped]:
        board[row][column] = player
    return True


def answer(line: str) -> str:
    squares, player, move = line.split()
    side = isqrt(len(squares))
    board = [list(squares[start : start + side]) for start in range(0, len(squares), side)]
    if not play(board, player, move):
        return "illegal"
    return "".join(map("".join, board)) + " " + OPPONENT[player]


if __name__ == "__main__":
    for question in sys.stdin:
        print(answer(question))
