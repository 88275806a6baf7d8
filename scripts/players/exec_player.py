#!/usr/bin/env python3
"""A player for any game, over the protocol of gamebox-exec(5)."""

import random
import sys


def choose(position: str, moves: list[str]) -> str:
    """Returns one of the legal moves. The position is in its game's one-line format."""
    return random.choice(moves)


def main() -> None:
    position = ""
    moves: list[str] = []
    for line in sys.stdin:
        key, _, value = line.strip().partition(" ")
        if key == "seed":
            random.seed(int(value))
        elif key == "position":
            position = value
        elif key == "moves":
            moves = value.split()
        elif key == "go":
            print(choose(position, moves), flush=True)  # or the move would stay in the buffer


if __name__ == "__main__":
    main()
