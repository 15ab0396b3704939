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
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
# Of 32,767. The gap keeps a trembling stick from pressing twice.
_PUSHED, _LET_GO = 20_000, 12_000


class Controllers:
    def __init__(self) -> None:
        self._open: dict[int, controller.Controller] = {}
        # The one axis of each stick that counts: a slanting push must not also play a card.
        self._pushed: dict[int, int] = {}
        # SDL then reports those that are plugged in already as added.
        with suppress(pygame.error):
            controller.init()

    def handle(self, event: Event, held: Held, now: float) -> None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            # It may be gone again already.
            with suppress(pygame.error):
                added = controller.Controller(event.device_index)
                self._open[added.as_joystick().get_instance_id()] = added
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            self._pushed.pop(event.instance_id, None)
            for part in (*_BUTTONS, "stick"):
                held.release((event.instance_id, part), now)
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
            held.press((event.instance_id, event.button), _BUTTONS[event.button], now)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            held.release((event.instance_id, event.button), now)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            self._tilt(event, held, now)

    def close(self) -> None:
        self._open.clear()
        controller.quit()

    def _tilt(self, event: Event, held: Held, now: float) -> None:
        which = event.instance_id
        if self._pushed.get(which, event.axis) != event.axis:
            return
        if abs(event.value) >= _PUSHED:
            self._pushed[which] = event.axis
            held.press((which, "stick"), _AXES[event.axis][event.value > 0], now)
        elif abs(event.value) < _LET_GO:
            self._pushed.pop(which, None)
            held.release((which, "stick"), now)
