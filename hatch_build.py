"""Compiles the coach into the wheel if it can. If not, the same source runs as plain Python."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCoach(BuildHookInterface):
    """The hook that hatchling runs before it builds a wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not self._compile():
            self.app.display_warning("The coach was not compiled, and will run as plain Python.")
        # An editable install uses the compiled modules where they lie.
        elif version != "editable":
            self._add_to_wheel(build_data)

    def _compile(self) -> bool:
        """Compile the coach in the source tree, and return whether that worked."""
        command = [sys.executable, "-m", "spider_device.coach.build"]
        return subprocess.run(command, cwd=self.root, check=False).returncode == 0

    def _add_to_wheel(self, build_data: dict[str, Any]) -> None:
        """Have the wheel hold the compiled modules, and be tagged for this platform alone."""
        root = Path(self.root)
        for module in root.glob("spider_device/coach/core/compiled-*/*"):
            build_data["force_include"][str(module)] = module.relative_to(root).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
