"""The keys that a profile or a config file may have, and how they change a board."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spider_device.boards import values
from spider_device.boards.board import DRIVERS, Board, Gauge, TouchChip
from spider_device.buttons import BUTTONS
from spider_device.errors import UserError, nearest, quote
from spider_device.files import UNREADABLE

_DAY = 86_400
# The panel's control pins.
WIRES = ("dc", "reset", "backlight", "busy", "power")
# The reader of each key, by section. "" is the top of the file. The keys of [labels] and [startup]
# are pins and commands, and so are not listed.
SECTIONS: dict[str, dict[str, values.Reader]] = {
    "": {"title": values.line},
    "display": {
        "driver": values.one_of(DRIVERS),
        "width": values.whole(100, 480),
        "height": values.whole(100, 480),
        "width_mm": values.millimetres,
        "height_mm": values.millimetres,
        "mounted": values.degrees,
        "rotate": values.degrees,
        "rotate_pad": values.switch,
        "x_offset": values.whole(0, 220),
        "y_offset": values.whole(0, 220),
        "invert": values.switch,
        "colour_order": values.one_of(("rgb", "bgr")),
        "backlight_active_low": values.switch,
        "motion": values.switch,
        "reset_hold": values.seconds(0.001, 2),
        "reset_wait": values.seconds(0.005, 2),
        "full_refresh_after": values.whole(1, 1000),
        "fast_refresh": values.switch,
        "busy_timeout": values.seconds(0.1, 20),
    },
    "spi": {
        "port": values.whole(0, 1),
        "device": values.whole(0, 2),
        "speed": values.hertz,
        "mode": values.whole(0, 3),
    },
    "pins": {**dict.fromkeys(WIRES, values.optional_pin), "keep_high": values.pins},
    "stick": {"click": values.optional_pin},
    "buttons": dict.fromkeys(BUTTONS, values.pins),
    "touch": {
        "chip": values.one_of(TouchChip),
        "interrupt": values.optional_pin,
        "calibration": values.calibration,
    },
    "sound": {"pin": values.optional_pin},
    "power": {
        "dim_after": values.seconds(0, _DAY),
        "sleep_after": values.seconds(0, _DAY, usable=5),
        "deep_sleep_after": values.seconds(0.1, 600),
        "off_after": values.seconds(0, _DAY, usable=60),
        "battery": values.one_of(Gauge),
        "battery_address": values.i2c_address,
    },
}
_SECTION_OF = {name: section for section, readers in SECTIONS.items() for name in readers}
_OTHER_SPELLINGS = {"color_order": "colour_order", "rotation": "rotate", "rst": "reset"}
_LONGEST_SHOWN_KEY = 39


def full_key(name: str) -> str:
    """Return a key with its section, such as "pins.dc" for "dc"."""
    section = _SECTION_OF[name]
    return f"{section}.{name}" if section else name


def entries(document: Mapping[str, Any], source: str) -> dict[str, object]:
    """A file's values by "section.key", in our spelling. `source` names the file in messages."""
    found: dict[str, object] = {}
    for key, value in _flatten(document):
        if key in found:
            raise UserError(f"{source}: {_shown(key)} is set twice; remove one")
        found[key] = value
    return found


def apply(board: Board, found: Mapping[str, object], source: str) -> Board:
    """The board with a file's entries laid over it. Raises UserError at the first bad one."""
    changes: dict[str, Any] = {
        "buttons": dict(board.buttons),
        "labels": dict(board.labels),
        "startup": dict(board.startup),
    }
    warnings = list(board.warnings)
    for key, value in found.items():
        what_was_typed = f"{source}: {_shown(key)} is {quote(value)}"
        if UNREADABLE in key or UNREADABLE in str(value):
            raise UserError(
                f"{what_was_typed}, with a letter that can't be read; save the file as UTF-8"
            )
        # This key has done its work already, in choosing the board.
        if key == "board":
            continue
        section, _, name = key.rpartition(".")
        if not _is_known(section, name):
            raise UserError(f"{source}: unknown key {_shown(key)}; {_advice(section, name)}")
        try:
            _read_into(changes, section, name, value)
        except values.BadValue as error:
            raise UserError(f"{what_was_typed}; {error}") from None
        except values.Doubtful as doubt:
            changes[name] = doubt.taken
            warnings.append(f"{what_was_typed}; {doubt}")
    # The board lacks a button that is set to "none".
    changes["buttons"] = {button: pins for button, pins in changes["buttons"].items() if pins}
    return board._replace(**changes, warnings=tuple(warnings))


def _is_known(section: str, name: str) -> bool:
    return section in ("labels", "startup") or name in SECTIONS.get(section, {})


def _read_into(changes: dict[str, Any], section: str, name: str, value: object) -> None:
    """Read one entry, and put it among the changes to a board's fields."""
    if section == "labels":
        changes["labels"][values.pin(name)] = values.label(value)
    elif section == "startup":
        changes["startup"][values.command(name)] = values.command_data(value)
    elif section == "buttons":
        changes["buttons"][name] = SECTIONS[section][name](value)
    elif section == "sound":
        changes["speaker"] = SECTIONS[section][name](value)
    else:
        changes[name] = SECTIONS[section][name](value)


def _flatten(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Yield each value with its full key. Only one level of sections is opened."""
    for typed_name, content in document.items():
        name = _our_spelling(typed_name)
        if isinstance(content, dict):
            for typed_key, value in content.items():
                yield f"{name}.{_our_spelling(typed_key)}", value
        else:
            yield name, content


def _our_spelling(typed: str) -> str:
    """Return a key in our spelling, such as "colour_order" for "Color-Order"."""
    name = re.sub(r"[\s-]+", "_", typed.strip().lower())
    return _OTHER_SPELLINGS.get(name, name)


def _shown(key: str) -> str:
    """Return a key as it stands in a message. An odd or long one is quoted, and cut short."""
    return key if key.isprintable() and len(key) <= _LONGEST_SHOWN_KEY else quote(key)


def _advice(section: str, name: str) -> str:
    """Return what the user most likely meant by an unknown key."""
    if name == "board" or (section, name) == ("board", "name"):
        return 'write board = "NAME" at the top, before any [section]'
    near = nearest(name, _candidates(section, name))
    if not section and nearest(name, [near, "board"]) == "board":
        return "did you mean board?"
    if section not in SECTIONS and nearest(section, [*SECTIONS, "labels"]) == "labels":
        return "did you mean [labels]?"
    if right_section := _SECTION_OF[near]:
        return f"did you mean {near} under [{right_section}]?"
    return f"did you mean {near}?"


def _candidates(section: str, name: str) -> Iterable[str]:
    """Return the keys that may have been meant: the section's own, if only the name is wrong."""
    if section and section in SECTIONS and name not in _SECTION_OF:
        return SECTIONS[section]
    return _SECTION_OF
