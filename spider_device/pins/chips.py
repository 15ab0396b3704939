"""Which of the kernel's GPIO chips has the 40-pin header. Its number differs between kernels."""

import errno
import fcntl
from pathlib import Path

# The Pi 5's, the Pi 4's, and that of every earlier model.
_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_DEVICES = Path("/dev")
# From linux/gpio.h. The answer is a name and a label of 32 bytes each, and the count of lines.
_GET_CHIP_INFO = 0x8044B401
_INFO_BYTES, _LABEL_BYTES = 68, slice(32, 64)


def header_chip() -> Path:
    """Return the device node of the header's chip.

    If none is found, it raises PermissionError where a chip was closed to us, and else OSError.
    """
    node_by_label = {}
    refusal = None
    for node in sorted(_DEVICES.glob("gpiochip*")):
        try:
            node_by_label[_label(node)] = node
        except PermissionError as error:
            refusal = error
    for label in _LABELS:
        if label in node_by_label:
            return node_by_label[label]
    raise refusal or OSError(errno.ENODEV, "no GPIO chip here belongs to a Pi's header")


def _label(node: Path) -> str:
    """Return a GPIO chip's label, such as "pinctrl-bcm2835"."""
    # periphery tells a label only once a line is claimed, which could upset another chip.
    with node.open("rb", buffering=0) as chip:
        info = fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(_INFO_BYTES))
    return info[_LABEL_BYTES].rstrip(b"\0").decode()
