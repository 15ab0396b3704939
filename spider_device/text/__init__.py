"""Everything the screens say: one TOML file a language."""

import locale
import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from spider_device.files import visible_names

FALLBACK = "en"
_FOLDER = Path(__file__).parent
_SECTION_HEAD = re.compile(r"^\[(\w+)\]", re.MULTILINE)


class Text:
    """One language's strings, by keys such as "menu.title": a section, and a key in it."""

    def __init__(self, language: str) -> None:
        self.language = language
        source = (_FOLDER / f"{language}.toml").read_text(encoding="utf-8")
        # A section is parsed when it is first used: all of them would slow the start.
        _, *names_and_bodies = _SECTION_HEAD.split(source)
        self._sources = dict(zip(names_and_bodies[::2], names_and_bodies[1::2], strict=True))
        self._sections: dict[str, dict[str, Any]] = {}

    @property
    def locales(self) -> list[str]:
        """Other names that a locale may have for the language."""
        return list(self._section("language")["locales"])

    @property
    def strings(self) -> dict[str, str]:
        """Every string, by its key."""
        return {
            f"{section}.{name}": value
            for section in self._sources
            for name, value in self._section(section).items()
            if isinstance(value, str)
        }

    def __call__(self, key: str, /, **values: object) -> str:
        """Return the string for a key. With n=1, `KEY_one` is used if there is one."""
        singular = self._find(f"{key}_one") if values.get("n") == 1 else None
        string = singular or self._find(key) or load(FALLBACK)._find(key)
        if string is None:
            raise KeyError(key)
        return string.format(**values) if values else string

    def _find(self, key: str) -> str | None:
        section, _, name = key.partition(".")
        return self._section(section).get(name)

    def _section(self, name: str) -> dict[str, Any]:
        if name not in self._sections:
            self._sections[name] = tomllib.loads(self._sources.get(name, ""))
        return self._sections[name]


@cache
def load(language: str) -> Text:
    """Return a language's strings. Its file is read only once."""
    return Text(language)


@cache
def languages() -> tuple[str, ...]:
    """Return the codes of the languages that have a file."""
    return tuple(visible_names(_FOLDER, ".toml"))


def locale_language(environ: Mapping[str, str] = os.environ) -> str:
    """Return the first language that the locale asks for and that we speak."""
    name = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG") or ""
    if not name and os.name == "nt":
        name = locale.getlocale()[0] or ""
    # As in gettext, LANGUAGE is a list that comes first, unless the locale is plain C.
    wishes = [] if name in ("C", "POSIX") else environ.get("LANGUAGE", "").split(":")
    for wish in [*wishes, name]:
        # Such as nb_NO.UTF-8, nb-NO, or on Windows, Norwegian Bokmål_Norway.
        code = re.split(r"[-_. ]", wish.lower())[0]
        if code in languages():
            return code
        if code in ("", "c", "posix"):
            continue
        for language in languages():
            if code in load(language).locales:
                return language
    return FALLBACK


def clock(seconds: float) -> str:
    """Return seconds as a clock shows them, such as 7:42 or 1:07:42."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
