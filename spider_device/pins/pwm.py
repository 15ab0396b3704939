"""The kernel's PWM for a pin, where an overlay has given it one."""

import errno
import struct
from pathlib import Path

from periphery import PWM

_TREE, _CHIPS = Path("/sys/firmware/devicetree/base"), Path("/sys/class/pwm")
# The `pwm-gpio` overlay's node; the SoC's PWM up to the Pi 4; the Pi 5's.
_NODES = ("pwm_gpio*", "soc/pwm@*", "axi/pcie@*/rp1/pwm@*")
_CHANNELS = {12: 0, 13: 1, 18: 0, 19: 1}
_PI_5_CHANNELS = {12: 0, 13: 1, 18: 2, 19: 3}


def open_pwm(pin: int) -> PWM | None:
    """Raises OSError while the driver is not loaded, or udev has not yet opened it to us.

    The pin can't be a plain output meanwhile: the driver would take it over as it loads.
    """
    nodes = (node for pattern in _NODES for node in _TREE.glob(pattern))
    node = next((node for node in nodes if pin in _pins_of(node)), None)
    if node is None:
        return None
    channel = 0
    if not (node / "gpios").exists():
        channel = (_PI_5_CHANNELS if node.parent.name == "rp1" else _CHANNELS)[pin]
    for chip in _CHIPS.glob("pwmchip*"):
        if (chip / "device/of_node").resolve() == node.resolve():
            return PWM(int(chip.name.removeprefix("pwmchip")), channel)
    raise OSError(errno.ENODEV, "its PWM overlay is loaded, but no driver has taken it")


def _pins_of(node: Path) -> tuple[int, ...]:
    if _property(node, "status") not in (b"", b"okay\0"):
        return ()
    if gpios := _numbers(node, "gpios"):
        return gpios[1:2]
    handles = _numbers(node, "pinctrl-0")
    groups = (handle.parent for handle in node.parent.glob("gpio@*/*/phandle"))
    used = (group for group in groups if _numbers(group, "phandle")[0] in handles)
    return tuple(pin for group in used for pin in _numbers(group, "brcm,pins") if pin in _CHANNELS)


def _numbers(node: Path, name: str) -> tuple[int, ...]:
    return tuple(number for (number,) in struct.iter_unpack(">I", _property(node, name)))


def _property(node: Path, name: str) -> bytes:
    return (node / name).read_bytes() if (node / name).exists() else b""
