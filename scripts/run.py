"""Run Umpire from a checkout, with nothing but Python 3.11 or newer.

    python3 scripts/run.py demo          play the example battles in the terminal
    python3 scripts/run.py playground    try the bot in a browser
    python3 scripts/run.py serve         run the bot; backup, verify and the other umpire commands work too
    python3 scripts/run.py test          run the tests
    python3 scripts/run.py lint          run ruff, mypy, import-linter and, on Linux, hadolint

Each installs what it needs into .venv, at the versions in constraints.txt. Further arguments are passed on.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
TOOLS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = TOOLS / ("python.exe" if WINDOWS else "python")

EXTRAS = {"demo": "demo", "playground": "demo", "test": "test", "lint": "dev"}
"""Every other command gets [postgres], since UMPIRE_DATABASE may be a URL."""
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-logo"]]


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if arguments else 2
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked the version yet
        sys.exit(f"Umpire needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command, *rest = arguments
    if command == "lint" and rest:
        sys.exit(f"lint takes no arguments. The tools themselves are in {TOOLS}.")
    prepare(EXTRAS.get(command, "postgres"))
    # As activation would. PATH is for the tests that start `umpire` themselves.
    os.environ["PATH"] = os.pathsep.join([str(TOOLS), os.environ.get("PATH", os.defpath)])
    if command == "lint":
        return lint()
    if command == "test":
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start over a hundred processes.
        # Two processes a core, because many tests wait on a bot's timers. Those tests stand together, so a process
        # that has run out takes over half of what another has left.
        processes = min(8, 2 * (os.cpu_count() or 1))
        return hand_over("-m", "pytest", "-n", str(processes), "--dist", "worksteal", *rest)
    return hand_over("-m", "bot", command, *rest)


def prepare(extra: str) -> None:
    if not python_works():
        make_environment()
    if not is_installed(extra):
        install(extra)


def python_works() -> bool:
    return succeeds("-c", "import sys; sys.exit(sys.prefix == sys.base_prefix or sys.version_info < (3, 11))")


def make_environment() -> None:
    """From the start, if .venv is half made or its Python has gone."""
    say(f"Making {VENV}")
    try:
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    except (OSError, ValueError) as error:
        sys.exit(f"{VENV} can't be made ({error}). Delete it, check that you may write there, and try again.")


def is_installed(extra: str) -> bool:
    """Whether these pins were installed to the end, and no tool has removed or replaced a package since."""
    try:
        pins, *packages = receipt(extra).read_text(encoding="utf-8").split()
    except (OSError, ValueError):
        return False
    return pins == fingerprint() and set(packages) <= installed_packages()


def install(extra: str) -> None:
    say(f"Installing Umpire with [{extra}] into {VENV}. The first time, this takes a minute or two.")
    # uv makes environments without pip.
    if not succeeds("-m", "pip", "--version") and not succeeds("-m", "ensurepip"):
        sys.exit("pip can't be put into .venv. On Debian or Ubuntu, install python3-venv. Then delete .venv and retry.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Check the network, or delete .venv, and try again.")
    receipt(extra).write_text("\n".join([fingerprint(), *sorted(installed_packages())]), encoding="utf-8")


def receipt(extra: str) -> Path:
    return VENV / f"installed-{extra}.txt"


def fingerprint() -> str:
    """Includes the checkout's path, because an editable install points at it."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("constraints.txt", "pyproject.toml"))
    return hashlib.sha256(os.fsencode(ROOT) + pins).hexdigest()


def installed_packages() -> set[str]:
    folder = "Lib/site-packages" if WINDOWS else "lib/*/site-packages"
    return {path.name for path in VENV.glob(f"{folder}/*.dist-info")}


def lint() -> int:
    """Every tool runs, so that one run shows every fault."""
    failed = []
    for tool, *options in LINTERS + ([["hadolint", "Dockerfile"]] if sys.platform == "linux" else []):
        say(name := " ".join([tool, *options]))
        if subprocess.call([str(TOOLS / tool), *options], cwd=ROOT):
            failed.append(name)
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def hand_over(*arguments: str) -> int:
    """Become the command, so that signals reach it. Windows has no exec, but gives Ctrl+C to both processes."""
    command = [str(PYTHON), *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def succeeds(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
