"""The licences of all that the image has, as a zip file that any computer can open."""

import zipfile
from pathlib import Path

from spider_device import __version__
from spider_device.files import shipped

from . import debian

# Of the parts, only these are in the image.
_ON_FAT = ("linux-image-", "raspi-firmware", "busybox-static")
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


def write(path: Path, root: Path, system: Path, parts: Path) -> None:
    packages = {name: (system, version) for name, version in debian.versions(system).items()}
    for name, version in debian.versions(parts).items():
        if name.startswith(_ON_FAT):
            packages[name] = (parts, version)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        listed = (f"{name} {version}\n" for name, (_, version) in sorted(packages.items()))
        archive.writestr("README.txt", _README + "".join(listed))
        archive.write(shipped("fonts").parent / "LICENSE", "spider-device/LICENSE")
        archive.write(shipped("fonts") / "LICENSE", "spider-device/fonts/LICENSE")
        for name, (tree, _) in sorted(packages.items()):
            archive.write(tree / "usr/share/doc" / name / "copyright", f"debian/{name}.txt")
        for file in sorted({file for pattern in _IN_ROOT for file in root.glob(pattern)}):
            if file.is_file():
                archive.write(file, file.relative_to(root))
