"""What each key means, on any keyboard layout."""

from string import ascii_lowercase

import pygame
from pygame.event import Event

from spider_device.buttons import Pad
from spider_device.simulator.layout import Tool

# What the drawn handheld prints beneath a button.
KEY_NAMES = {
    "left": "Left",
    "right": "Right",
    "up": "Up",
    "down": "Down",
    "select": "Enter",
    "back": "Esc",
    "deal": "D",
    "hint": "H",
    "menu": "M",
}
_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_RETURN: "select",
    pygame.K_KP_ENTER: "select",
    pygame.K_SPACE: "select",
    pygame.K_BACKSPACE: "back",
    pygame.K_ESCAPE: "back",
}
_LETTERS = {"z": "back", "d": "deal", "h": "hint", "m": "menu"}
_LETTER_AT = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
_DIGIT_AT = {
    scancode: digit
    for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1)
    for scancode, digit in enumerate("1234567890", first)
}
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Keyboard:
    def __init__(self, pad: Pad) -> None:
        labels = {label.lower(): button for button, label in pad.labels.items()}
        # No key is marked Start, so a word goes by its first letter.
        initials = {label[0]: button for label, button in labels.items() if label.isalpha()}
        numbers = {label: button for label, button in labels.items() if label.isdecimal()}
        marks = {label: button for label, button in labels.items() if len(label) == 1}
        self._named = initials | _LETTERS | numbers | marks
        self._begun = ""

    def button(self, event: Event) -> str | None:
        char = character(event)
        if event.mod & _COMMAND:
            shifted = event.mod & pygame.KMOD_SHIFT
            return {"z": "redo" if shifted else "undo", "y": "redo"}.get(char)
        if event.mod & pygame.KMOD_LALT:
            return None
        # A label such as 17 is typed digit by digit.
        button = _KEYS.get(event.key) or self._named.get(self._begun + char, self._named.get(char))
        self._begun = "" if button else char
        return button


def tool(event: Event) -> Tool | None:
    """The part of the bar that this key stands for."""
    enter = event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)
    if event.key == pygame.K_F11 or (enter and event.mod & pygame.KMOD_ALT):
        return Tool.FULL_SCREEN
    if event.key == pygame.K_F2:
        return Tool.PREVIOUS if event.mod & pygame.KMOD_SHIFT else Tool.NEXT
    return None


def character(event: Event) -> str:
    """A layout with no Latin letters gives the one that a US keyboard has in that place."""
    if event.scancode in _DIGIT_AT:
        return _DIGIT_AT[event.scancode]
    if 0 < event.key < 128:
        return chr(event.key)
    return _LETTER_AT.get(event.scancode, "")
