"""Everything the screens say: one TOML file a language."""

import locale
import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FALLBACK = "en"
_FOLDER = Path(__file__).parent


class Text:
    """One language's strings, by keys such as "menu.title": a section, and a key in it."""

    def __init__(self, language: str) -> None:
        self.language = language
        sections = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
        # Other names that a locale may have for it.
        self.locales: list[str] = sections["language"].pop("locales")
        self.strings: dict[str, str] = {
            f"{section}.{key}": value
            for section, strings in sections.items()
            for key, value in strings.items()
        }

    def __call__(self, key: str, /, **values: object) -> str:
        """The string for a key. With n=1, `KEY_one` is used if there is one."""
        if values.get("n") == 1 and f"{key}_one" in self.strings:
            key += "_one"
        string = self.strings.get(key) or load(FALLBACK).strings[key]
        return string.format(**values) if values else string


@cache
def load(language: str) -> Text:
    return Text(language)


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def locale_language(environ: Mapping[str, str] = os.environ) -> str:
    """The first language that the locale asks for and that we speak."""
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
    """Such as 7:42, or 1:07:42."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
