"""The real window, as a process on an X server of its own. It needs Xvfb and xdotool."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from tests.rigs.helpers import eventually, spawn


@contextmanager
def own_screen(size="1920x1080", options=()):
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        sys.exit(f"install {' and '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", *map(str, options)]
    command += ["-noreset", "-nolisten", "tcp"]
    # It complains of each display number that is taken.
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            yield
        finally:
            server.terminate()


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


@contextmanager
def playing(folder, *args, env=None):
    """Gives the process of `sim`, which saves in the folder, and its window's id."""
    (folder / "config.toml").touch()
    files = ["--state-dir", folder, "--config", folder / "config.toml"]
    env = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy", **(env or {})}
    with spawn("sim", *args, *files, env=env, stderr=None) as game:
        try:
            eventually((folder / "save.json").exists)
            window = eventually(lambda: xdotool("search", "--onlyvisible", "--class", "spider"))
            xdotool("windowfocus", window.strip())
            yield game, window.strip()
        finally:
            game.terminate()
            try:
                game.wait(5)
            except subprocess.TimeoutExpired:
                game.kill()
