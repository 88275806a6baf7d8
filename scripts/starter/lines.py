import sys


def answer(line: str) -> str:
    """Returns the answer to one line of the input. Print anything else to sys.stderr."""
    return "unfinished"


def main() -> None:
    for line in sys.stdin:
        print(answer(line.rstrip("\n")), flush=True)


if __name__ == "__main__":
    main()
