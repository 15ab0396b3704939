"""Game controllers, which may come and go at any time."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from spider_device.simulator.held import Held

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "select",
    pygame.CONTROLLER_BUTTON_B: "back",
    pygame.CONTROLLER_BUTTON_X: "deal",
    pygame.CONTROLLER_BUTTON_Y: "hint",
    pygame.CONTROLLER_BUTTON_START: "menu",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "undo",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "redo",
}
# For each axis of the left stick: the button at its negative end, and at its positive one.
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
# How far a stick is tilted, of 32,767. The gap keeps a trembling stick from pressing twice.
_PUSHED, _LET_GO = 20_000, 12_000
# To `Held`, a holder is a controller's id with one of its buttons, or with this.
_STICK = "stick"


class Controllers:
    """The controllers that are plugged in, each by SDL's id for it."""

    def __init__(self) -> None:
        # SDL sends a controller's events only while it is kept open.
        self._open: dict[int, controller.Controller] = {}
        # The one axis of each stick that counts: a slanting push must not also play a card.
        self._pushed_axis: dict[int, int] = {}
        # SDL then reports those that are plugged in already as added.
        with suppress(pygame.error):
            controller.init()

    def handle(self, event: Event, held: Held, now: float) -> None:
        """Press and release buttons in `held`. An event that is no controller's is ignored."""
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._unplug(event.instance_id, held, now)
            case pygame.CONTROLLERBUTTONDOWN if event.button in _BUTTONS:
                held.press((event.instance_id, event.button), _BUTTONS[event.button], now)
            case pygame.CONTROLLERBUTTONUP:
                held.release((event.instance_id, event.button), now)
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                self._tilt(event.instance_id, event.axis, event.value, held, now)

    def close(self) -> None:
        self._open.clear()
        controller.quit()

    def _plug_in(self, device_index: int) -> None:
        # The controller may be gone again already.
        with suppress(pygame.error):
            added = controller.Controller(device_index)
            self._open[added.as_joystick().get_instance_id()] = added

    def _unplug(self, controller_id: int, held: Held, now: float) -> None:
        self._open.pop(controller_id, None)
        self._pushed_axis.pop(controller_id, None)
        for part in (*_BUTTONS, _STICK):
            held.release((controller_id, part), now)

    def _tilt(self, controller_id: int, axis: int, value: int, held: Held, now: float) -> None:
        """Follow the stick along one axis, unless it is pushed along the other."""
        pushed_axis = self._pushed_axis.get(controller_id)
        if pushed_axis is not None and pushed_axis != axis:
            return
        if abs(value) >= _PUSHED:
            self._pushed_axis[controller_id] = axis
            negative, positive = _AXES[axis]
            held.press((controller_id, _STICK), positive if value > 0 else negative, now)
        elif abs(value) < _LET_GO:
            self._pushed_axis.pop(controller_id, None)
            held.release((controller_id, _STICK), now)
