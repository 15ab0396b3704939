"""Compiles the coach into the wheel if it can. If not, the same source runs as plain Python."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCoach(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, "-m", "spider_device.coach.build"]
        if subprocess.run(command, cwd=self.root, check=False).returncode:
            self.app.display_warning("The coach was not compiled, and will run as plain Python.")
        elif version != "editable":
            root = Path(self.root)
            for module in root.glob("spider_device/coach/core/compiled-*/*"):
                build_data["force_include"][str(module)] = module.relative_to(root).as_posix()
            build_data.update(pure_python=False, infer_tag=True)
