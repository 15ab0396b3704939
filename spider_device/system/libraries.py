"""What a handheld needs installed, and from where. The one list is in pyproject.toml."""

import re
import tomllib
from typing import Any

from spider_device.files import shipped

# These have compiled parts, which Debian has for 32 and 64 bits. pip then finds them there.
DEBIAN_PACKAGES = {"spidev": "python3-spidev", "Pillow": "python3-pil", "cbor2": "python3-cbor2"}
# The handheld has no window. spidev has no wheel, and cbor2 is luma's to ask for.
_NOT_FROM_PIP = ("pygame-ce", "spidev", "cbor2")


def for_playing() -> list[str]:
    """Return the requirements to give pip."""
    project = _pyproject()["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["pi"]
    return [each for each in requirements if _name(each) not in _NOT_FROM_PIP]


def for_compiling() -> list[str]:
    """Return the requirements for compiling the coach, which needs no wheel to be built."""
    return [each for each in _pyproject()["build-system"]["requires"] if _name(each) != "hatchling"]


def _pyproject() -> dict[str, Any]:
    return tomllib.loads(shipped("pyproject.toml").read_text(encoding="utf-8"))


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]
