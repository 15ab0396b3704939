"""Everything the screens say: one TOML file a language."""

import locale
import os
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FALLBACK = "en"
_FOLDER = Path(__file__).parent


class Text:
    def __init__(self, language: str) -> None:
        self.language = language
        sections = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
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
        code = wish.lower().replace("-", "_").split(".")[0].split("_")[0].split(" ")[0]
        if code in languages():
            return code
        if code in ("", "c", "posix"):
            continue
        for language in languages():
            if code in load(language).locales:
                return language
    return FALLBACK


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
