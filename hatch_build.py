"""What goes into the wheel besides the package: the fonts, the units, and the compiled coach.

If the coach can't be compiled, or SPIDER_PLAIN_PYTHON is set, the same source runs as plain Python.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# None begins with a dot, as a Mac's side files do. hatchling's own force-include would take those.
_SHIPPED = ("fonts/[!.]*", "systemd/[!.]*", "pyproject.toml")
_COMPILED = "spider_device/coach/core/compiled-*/[!.]*"


class CompileCoach(BuildHookInterface):
    """The hook that hatchling runs before it builds a wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        is_compiled = not os.environ.get("SPIDER_PLAIN_PYTHON") and self._compile()
        if not is_compiled:
            self.app.display_warning("The coach was not compiled, and will run as plain Python.")
        # An editable install uses everything where it lies.
        if version == "editable":
            return
        for pattern in _SHIPPED:
            build_data["force_include"].update(self._files(pattern, into="spider_device/"))
        if is_compiled:
            build_data["force_include"].update(self._files(_COMPILED))
            # The wheel is then for this platform alone.
            build_data.update(pure_python=False, infer_tag=True)

    def _compile(self) -> bool:
        """Compile the coach in the source tree, and return whether that worked."""
        command = [sys.executable, "-m", "spider_device.coach.build"]
        return subprocess.run(command, cwd=self.root, check=False).returncode == 0

    def _files(self, pattern: str, into: str = "") -> dict[str, str]:
        """Each file's path in the wheel, by its path here."""
        root = Path(self.root)
        return {str(path): into + path.relative_to(root).as_posix() for path in root.glob(pattern)}
