"""The kernel's PWM for a pin, where an overlay has given it one."""

import errno
import struct
from pathlib import Path
from typing import TYPE_CHECKING

from periphery import PWM

from spider_device.header import PI_5_PWM_CHANNELS, PWM_CHANNELS

if TYPE_CHECKING:
    from subprocess import Popen

_TREE = Path("/sys/firmware/devicetree/base")
_CHIPS = Path("/sys/class/pwm")
# Where in the device tree a PWM may be.
_NODE_PATTERNS = (
    "pwm_gpio*",  # The `pwm-gpio` overlay's, in software.
    "soc/pwm@*",  # The SoC's, up to the Pi 4.
    "axi/pcie@*/rp1/pwm@*",  # The Pi 5's.
)
# A node with no status is enabled too.
_ENABLED = (b"okay\0", b"")


class Channel(PWM):
    """A PWM channel that stays exported when it is closed.

    periphery would unexport it. The next export then makes files that belong to root, and on the
    card image there is no udev to give them back to the game.
    """

    _guard: "Popen[bytes] | None" = None

    def stop_at_exit(self) -> None:
        """Start a shell that stops the pulses when this process ends, even if it is killed.

        Its input is a pipe from us, which the kernel closes however we end.
        """
        import subprocess

        command = ["sh", "-c", 'read -r _; echo 0 >"$0"', f"{self.devpath}/duty_cycle"]
        self._guard = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    def close(self) -> None:
        """Leave the channel as it is, as the Pi's driver does with one that is unexported."""
        if self._guard:
            self._guard.communicate()
            self._guard = None


def open_pwm(pin: int) -> Channel | None:
    """Return the pin's PWM channel, or None if no overlay has given it one.

    Raises OSError while the driver is not loaded, or udev has not yet opened it to us. The pin
    can't be a plain output meanwhile: the driver would take it over as it loads.
    """
    node = _node_for(pin)
    if node is None:
        return None
    return Channel(_chip_number(node), _channel(node, pin))


def _node_for(pin: int) -> Path | None:
    """Return the device tree's node of the PWM that drives this pin."""
    for pattern in _NODE_PATTERNS:
        for node in _TREE.glob(pattern):
            if _property(node, "status") in _ENABLED and pin in _pins_of(node):
                return node
    return None


def _pins_of(node: Path) -> list[int]:
    """Return the pins that a PWM's node has been given."""
    # A software PWM names its one pin, after the GPIO controller and before some flags.
    if gpios := _numbers(node, "gpios"):
        return gpios[1:2]
    # A hardware one has the handles of groups of pins, which lie under the GPIO controller.
    handles = _numbers(node, "pinctrl-0")
    pins = []
    for handle_file in node.parent.glob("gpio@*/*/phandle"):
        group = handle_file.parent
        if _numbers(group, "phandle")[0] in handles:
            pins += _numbers(group, "brcm,pins")
    return [pin for pin in pins if pin in PWM_CHANNELS]


def _chip_number(node: Path) -> int:
    """Return the N of the pwmchipN that the node's driver has made."""
    for chip in _CHIPS.glob("pwmchip*"):
        if (chip / "device/of_node").resolve() == node.resolve():
            return int(chip.name.removeprefix("pwmchip"))
    raise OSError(errno.ENODEV, "its PWM overlay is loaded, but no driver has taken it")


def _channel(node: Path, pin: int) -> int:
    """Return the number of the pin's channel on this PWM."""
    is_in_software = (node / "gpios").exists()
    if is_in_software:
        return 0
    is_pi_5 = node.parent.name == "rp1"
    return PI_5_PWM_CHANNELS[pin] if is_pi_5 else PWM_CHANNELS[pin]


def _numbers(node: Path, name: str) -> list[int]:
    """Return a property that holds 32-bit numbers."""
    return [number for (number,) in struct.iter_unpack(">I", _property(node, name))]


def _property(node: Path, name: str) -> bytes:
    """Return a property's bytes, which are none if the node lacks it."""
    path = node / name
    return path.read_bytes() if path.exists() else b""
