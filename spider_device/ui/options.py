"""The Options screen."""

from functools import partial
from typing import Any

from spider_device import text
from spider_device.player.options import CHOICES
from spider_device.ui.menu import Item, Menu


class OptionsMenu(Menu):
    name = "options"
    title_key = "options.title"

    def items(self) -> list[Item]:
        names = ["scoring", "language", "deck", "skipping", "brightness", "winnable", "stacks"]
        if self.session.device.eink:
            names.remove("deck")
        if not self.session.device.dims:
            names.remove("brightness")
        say = self.session.text
        return [
            Item(
                say(f"options.{name}"),
                value=self._shown(name),
                change=partial(self._change, name),
                note=say(f"options.about_{name}"),
            )
            for name in names
        ]

    def _value(self, name: str) -> Any:
        session = self.session
        in_force = {"language": session.text.language, "skipping": session.skipping}
        return in_force.get(name, getattr(session.player.options, name))

    def _shown(self, name: str) -> str:
        value, say = self._value(name), self.session.text
        if name == "language":
            return say("language.name")
        if isinstance(value, bool):
            return say("options.on" if value else "options.off")
        return say("options.percent", n=value) if name == "brightness" else say(f"options.{value}")

    def _change(self, name: str, direction: int) -> None:
        player = self.session.player
        choices: tuple[Any, ...] = text.languages() if name == "language" else CHOICES[name]
        value = choices[(choices.index(self._value(name)) + direction) % len(choices)]
        player.options = player.options._replace(**{name: value})
        if name == "language":
            self.session.forced_language = None
