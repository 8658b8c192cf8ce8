"""Set up .venv, naming whatever is missing. Any Python 3 can run this far enough to say so."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    """Make .venv if need be, and install the pinned packages in it."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "The book needs Python 3.11 or later, and this is " + sys.version.split()[0] + ". "
            "Install it from https://www.python.org, or name another: make PYTHON=python3.12"
        )
    venv = ROOT / ".venv"
    python = str(venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
    if not Path(python).exists() and subprocess.call([sys.executable, "-m", "venv", str(venv)]):
        shutil.rmtree(venv, ignore_errors=True)
        sys.exit("Python's venv module is missing. On Debian or Ubuntu: apt install python3-venv")
    print("Installing the Python packages in .venv. This takes a minute or two, once.", flush=True)
    log = venv / "install.log"
    command = [python, "-m", "pip", "install", "-r", "requirements.txt"]
    with log.open("wb") as file:
        failed = subprocess.call(command, cwd=ROOT, stdout=file, stderr=subprocess.STDOUT)
    if failed:
        print(*log.read_text(errors="replace").splitlines()[-25:], sep="\n", file=sys.stderr)
        sys.exit("pip could not install requirements.txt. That is the end of " + str(log) + ".")


if __name__ == "__main__":
    main()
