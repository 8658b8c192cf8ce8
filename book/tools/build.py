"""Build every edition at once. With --serve, the English is served as soon as it is ready."""

import argparse
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from book.editions import TAGS, tree
from book.site import assets
from book.tools.chapters import ROOT

_JUPYTER_BOOK = [sys.executable, "-u", "-c", "from jupyter_book.cli.main import main; main()"]
_SERVER = Path(__file__).with_name("serve.py")
_STARTED = re.compile(r"([\w-]+)\.ipynb: Executing notebook")


def build(tag: str) -> None:
    """Build one edition in its own folder, saying which chapter it has reached."""
    folder, told = (ROOT, {}) if tag == "en" else tree.prepare(tag)
    language = "English" if tag == "en" else f"The edition in {tag}/"
    command = [*_JUPYTER_BOOK, "build", ".", "--warningiserror", "--keep-going"]
    log = []
    with subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | told | {"PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as running:
        for line in running.stdout or ():
            log.append(line)
            started = _STARTED.search(line)
            if started and tag == "en":
                print(f"  Working out {started[1]}", flush=True)
    if running.returncode:
        raise assets.BuildError(
            f"{_faults(log)}\n{language} could not be built: see above. Its source is in {folder}."
        )


def _faults(log: list[str]) -> str:
    """Each warning, and then the end of what the build said."""
    warnings = [line for line in log[:-40] if re.search("WARNING|ERROR", line)]
    return "".join([line for line in warnings if "IPKernelApp" not in line] + log[-40:])


def main() -> None:
    """Build, and perhaps serve until Ctrl-C."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true")
    parser.add_argument("--port")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the server is stopped too
    site = ROOT / "_build/html"

    print("Building the book. From nothing this takes a few minutes.", flush=True)
    assets.install()
    server = None
    with ThreadPoolExecutor() as pool:
        others = {tag: pool.submit(build, tag) for tag in TAGS}
        build("en")
        if args.serve:
            port = ["--port", args.port] if args.port else []
            server = subprocess.Popen([sys.executable, _SERVER, site, *port])
        try:
            for tag, built in others.items():
                if not built.done():
                    print(f"The English is built. The edition in {tag}/ will follow.", flush=True)
                built.result()
                tree.publish(tag)
            print(f"Every edition is in {site}.", flush=True)
            if server:
                sys.exit(server.wait())
        finally:
            if server:
                server.terminate()


if __name__ == "__main__":
    try:
        main()
    except assets.BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
