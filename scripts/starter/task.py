import sys


def answer(lines: list[str]) -> list[str]:
    """Turns the lines of the input into those of the output. Print anything else to sys.stderr."""
    return lines


def main() -> None:
    for line in answer(sys.stdin.read().splitlines()):
        print(line)


if __name__ == "__main__":
    main()
