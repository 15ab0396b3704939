"""The licences of all that the image has, as a zip file that any computer can open."""

import zipfile
from pathlib import Path
from typing import NamedTuple

from spider_device import __version__
from spider_device.files import shipped

from . import debian

# Of the parts, only these are in the image.
_ON_FAT = ("linux-image-", "raspi-firmware", "busybox-static")
# The files in the root that are licences, or say which one a library has.
_IN_ROOT = (
    "usr/share/common-licenses/*",
    "opt/**/*.dist-info/**/*LICEN[CS]E*",
    "opt/**/*.dist-info/**/COPYING*",
    "opt/**/*.dist-info/METADATA",
)
_README = f"""Spider Device {__version__}

The game has the MIT licence. Its libraries are as their makers publish them. All else is from these
packages of Debian {debian.SUITE}, whose sources Debian keeps: `apt source NAME=VERSION`.

"""


class _Package(NamedTuple):
    """One of Debian's packages that the image has files of."""

    name: str
    version: str
    unpacked_in: Path

    @property
    def copyright_file(self) -> Path:
        return self.unpacked_in / "usr/share/doc" / self.name / "copyright"


def write(path: Path, root: Path, system: Path, parts: Path) -> None:
    """Write the zip file, from the finished root and the two folders of unpacked packages."""
    packages = _packages(system, parts)
    listed = "".join(f"{package.name} {package.version}\n" for package in packages)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("README.txt", _README + listed)
        archive.write(shipped("fonts").parent / "LICENSE", "spider-device/LICENSE")
        for path in sorted(shipped("fonts").glob("LICENSE*")):
            archive.write(path, f"spider-device/fonts/{path.name}")
        for package in packages:
            archive.write(package.copyright_file, f"debian/{package.name}.txt")
        for file in sorted({file for pattern in _IN_ROOT for file in root.glob(pattern)}):
            if file.is_file():
                archive.write(file, file.relative_to(root))


def _packages(system: Path, parts: Path) -> list[_Package]:
    """Return Debian's packages in the image, sorted by name."""
    by_name = {}
    for name, version in debian.versions(system).items():
        by_name[name] = _Package(name, version, system)
    for name, version in debian.versions(parts).items():
        if name.startswith(_ON_FAT):
            by_name[name] = _Package(name, version, parts)
    return sorted(by_name.values())
