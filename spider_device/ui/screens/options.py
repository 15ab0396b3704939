"""The Options screen."""

from functools import partial

from spider_device import text
from spider_device.player.changes import SetOption
from spider_device.player.options import CHOICES
from spider_device.ui.events import Effects
from spider_device.ui.screens.clock import ClockMenu, describe_time
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.session import Session


class OptionsMenu(Menu):
    name = "options"
    title_key = "options.title"

    def items(self) -> list[Item]:
        device = self.session.device
        offered = {
            "scoring": True,
            "language": True,
            "deck": not device.eink,
            "skipping": True,
            "brightness": not device.eink,
            "motion": device.animates,
            "winnable": True,
            "quick": device.pad.has_arrows,
            "stacks": True,
            "figures": True,
        }
        items = [option_item(self.session, name) for name, applies in offered.items() if applies]
        return [*items, self._clock_item()]

    def _clock_item(self) -> Item:
        say, now = self.session.text, self.session.device.now()
        note = describe_time(say, now) if now else say("clock.unknown")
        return Item("clock", say("clock.title"), opens(ClockMenu), note=note)


def option_item(session: Session, name: str) -> Item:
    say, value = session.text, _value(session, name)
    if name == "language":
        shown = say("language.name")
    elif isinstance(value, bool):
        shown = say("options.on" if value else "options.off")
    elif name == "level":
        shown = say(f"level.{value}")
    else:
        shown = say("options.percent", n=value) if name == "brightness" else say(f"options.{value}")
    change = partial(_change, session, name)
    about = say(f"level.about_{value}" if name == "level" else f"options.about_{name}")
    return Item(name, say(f"options.{name}"), None, shown, change, about)


def _value(session: Session, name: str) -> object:
    in_force = {"language": session.text.language, "skipping": session.skipping}
    return in_force.get(name, getattr(session.player.options, name))


def _change(session: Session, name: str, direction: int) -> Effects:
    choices: tuple[object, ...] = text.languages() if name == "language" else CHOICES[name]
    value = choices[(choices.index(_value(session, name)) + direction) % len(choices)]
    if name == "language":
        # The player's choice replaces the command line's.
        session.forced_language = None
    return [SetOption(name, value)]
