"""Parsing and rolling, against the d20 package: python -m benchmarks.notation

d20 installs an old lark over ours, so it gets a temporary environment of its own. Both sides run this file as a
worker and take turns, a batch at a time, timed in CPU seconds. Exits 1 if we are slower in any row.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from pathlib import Path

D20 = "d20==1.1.2"
EXPRESSIONS = ("2d10+3", "10d6", "4d6kh3")
SAMPLES = 31
BATCH = 500

Roller = tuple[Callable[[str], object], Callable[[], None]]
"""Takes a text to its total, and empties the cache of parsed texts."""


def umpire() -> Roller:
    from bot.dice.notation import parse, roll
    from bot.dice.stream import Stream

    seed, numbers = bytes(range(32)), itertools.count(1)
    return lambda text: roll(parse(text), Stream(seed, next(numbers), "1453702118400000042")).total, parse.cache_clear


def d20() -> Roller:
    import d20

    roller = d20.Roller()

    def forget() -> None:
        roller._parse_cache = {}  # emptying its own cache is slow, and would count against it

    return lambda text: roller.roll(text).total, forget


def work(side: str) -> None:
    """Answers each line of "mode expression" with the CPU seconds of one roll."""
    total, forget = {"umpire": umpire, "d20": d20}[side]()
    for line in sys.stdin:
        mode, text = line.split()
        total(text)
        start = time.process_time()
        for _ in range(BATCH):
            if mode == "uncached":
                forget()
            total(text)
        print((time.process_time() - start) / BATCH, flush=True)


def worker(python: str | Path, side: str) -> "subprocess.Popen[str]":
    command = [python, "-m", "benchmarks.notation", side]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
    )


def sample(process: "subprocess.Popen[str]", mode: str, text: str) -> float:
    assert process.stdin
    assert process.stdout
    print(mode, text, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(d20_python: Path) -> bool:
    medians = []
    print("| expression | cache | Umpire µs | d20 µs | times as fast | quartiles |\n|---|---|---|---|---|---|")
    with worker(sys.executable, "umpire") as ours, worker(d20_python, "d20") as theirs:
        for mode, text in itertools.product(("cached", "uncached"), EXPRESSIONS):
            pairs = [(sample(ours, mode, text), sample(theirs, mode, text)) for _ in range(SAMPLES)]
            low, median, high = statistics.quantiles(other / own for own, other in pairs)
            own, other = (statistics.median(times) * 1e6 for times in zip(*pairs, strict=True))
            print(f"| `{text}` | {mode} | {own:.1f} | {other:.1f} | {median:.2f} | {low:.2f}-{high:.2f} |")
            medians.append(median)
    return min(medians) >= 1


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", D20], check=True)
        return 0 if compare(python) else 1


if __name__ == "__main__":
    if len(sys.argv) > 1:
        work(sys.argv[1])
    else:
        sys.exit(main())
