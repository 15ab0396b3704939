"""Installs the last commit in five ways, and asks each for a hint: `python -m tests.long.installs`.

It takes some minutes, and needs a C compiler and a package index.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def awkward_clone(folder):
    """In a folder with brackets, and with a Mac's side files."""
    clone = folder / "games [copy]"
    subprocess.check_call(["git", "clone", "--quiet", ROOT, clone])
    shutil.rmtree(clone / ".git")
    for path in list(clone.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7\xff")
    return clone


def install(folder, source, compiler):
    def run(*command):
        clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        settings = clean | {"CC": compiler}
        return subprocess.check_output(command, cwd=folder, env=settings, text=True)

    run(sys.executable, "-m", "venv", "venv")
    python, url = folder / "venv/bin/python", f"git+{ROOT.as_uri()}"
    if source == "folder":
        # Given a path, pip takes brackets at its end for a list of extras, and refuses it.
        url = awkward_clone(folder).as_uri()
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--quiet", "--no-cache-dir", "--no-deps", url)
    target = next(folder.glob("*.whl")) if source == "wheel" else url
    run(python, "-m", "pip", "install", "--quiet", "--no-cache-dir", target)
    hint = run(python, "-m", "spider_device", "hint", ROOT / "tests/cases/hint-detour.json")
    form = run(python, "-c", "from spider_device.coach import form; print(form.describe())")
    assert list((folder / "venv").rglob("._*")) == []
    print(f"{source}, CC={compiler}: {form.strip()}", flush=True)
    return "turns up a card" in hint and form.startswith("compiled") == (compiler == "cc")


failed = False
for source, compiler in [("folder", "cc"), *product(("wheel", "git"), ("cc", "/bin/false"))]:
    with tempfile.TemporaryDirectory() as name:
        failed |= not install(Path(name), source, compiler)
sys.exit(failed)
