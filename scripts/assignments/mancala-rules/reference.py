"""Mancala: answers each line of POSITION TAB MOVE with the next position, or with "illegal"."""

import sys
from dataclasses import dataclass


@dataclass
class Position:
    """The board is a circular list: player 1's pits and store, then player 2's."""

    holes: list[int]
    player: int
    variant: list[str]  # ["nonempty"] if a capture needs pebbles opposite

    @staticmethod
    def parse(text: str) -> "Position":
        board, player, *variant = text.split()
        holes = [int(count) for count in board.replace("/", ",").split(",")]
        return Position(holes, int(player), variant)

    def __str__(self) -> str:
        half = len(self.holes) // 2
        sides = [",".join(map(str, side)) for side in (self.holes[:half], self.holes[half:])]
        return " ".join(["/".join(sides), str(self.player), *self.variant])

    def store(self, player: int) -> int:
        return player * len(self.holes) // 2 - 1

    def pits(self, player: int) -> range:
        return range((player - 1) * len(self.holes) // 2, self.store(player))

    def is_legal(self, move: int) -> bool:
        pits = self.pits(self.player)
        return 1 <= move <= len(pits) and self.holes[pits[move - 1]] > 0

    def sow(self, hole: int) -> int:
        """Sows the pebbles of a pit, and returns the hole where the last one lands."""
        pebbles = self.holes[hole]
        self.holes[hole] = 0
        while pebbles > 0:
            hole = (hole + 1) % len(self.holes)
            if hole != self.store(3 - self.player):
                self.holes[hole] += 1
                pebbles -= 1
        return hole

    def capture(self, pit: int) -> None:
        opposite = len(self.holes) - 2 - pit
        if self.holes[opposite] == 0 and "nonempty" in self.variant:
            return
        self.holes[self.store(self.player)] += self.holes[pit] + self.holes[opposite]
        self.holes[pit] = self.holes[opposite] = 0

    def is_over(self) -> bool:
        return any(all(self.holes[pit] == 0 for pit in self.pits(side)) for side in (1, 2))

    def sweep(self) -> None:
        for side in (1, 2):
            for pit in self.pits(side):
                self.holes[self.store(side)] += self.holes[pit]
                self.holes[pit] = 0

    def play(self, move: int) -> None:
        last = self.sow(self.pits(self.player)[move - 1])
        if last in self.pits(self.player) and self.holes[last] == 1:
            self.capture(last)
        if self.is_over():
            self.sweep()
        if last != self.store(self.player):
            self.player = 3 - self.player


def answer(line: str) -> str:
    text, move = line.split("\t")
    position = Position.parse(text)
    if not position.is_legal(int(move)):
        return "illegal"
    position.play(int(move))
    return str(position)


if __name__ == "__main__":
    for question in sys.stdin:
        print(answer(question))
