"""Runs blindgrade from a clone, on a machine that has only Python 3.11+ and pip.

    python3 run.py demo     any blindgrade command
    python3 run.py test     the tests; further arguments go to pytest

It installs uv into .uv, and with that the locked dependencies into .venv. Nothing outside the clone changes, but for
the download caches of pip and uv.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".uv"
IN_MEMORY = Path("/dev/shm")


def uv() -> str:
    program = TOOLS / "bin" / ("uv.exe" if os.name == "nt" else "uv")
    if not program.exists():
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install", "--quiet", "--upgrade"]
        quietly = os.environ | {"PIP_ROOT_USER_ACTION": "ignore", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"}
        if subprocess.call([*pip, "--target", str(TOOLS), "uv>=0.13"], env=quietly):
            sys.exit("pip could not install uv. Check that pip is installed and can reach its index.")
    return str(program)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    # Without its bytecode, blindgrade would be compiled anew by every process.
    ignored = ("VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    run = [uv(), "run", "--frozen", "--compile-bytecode", "--python", sys.executable, "--project", str(ROOT)]
    if testing:
        # A worker for each core, with one thread for its arithmetic.
        workers = "-n", str(min(os.cpu_count() or 1, 8)), "--dist", "loadfile"
        environment.setdefault("OMP_NUM_THREADS", "1")
        if os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2**31:
            environment.setdefault("TMPDIR", str(IN_MEMORY))  # or thousands of commits each wait for the disk
        return subprocess.call([*run, "pytest", *workers, *arguments[1:]], cwd=ROOT, env=environment)
    with subprocess.Popen([*run, "--no-dev", "blindgrade", *arguments], env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the command got it too, and may be storing what it has
                continue


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("blindgrade needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
