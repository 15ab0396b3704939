"""The examples in the docs are run, and their links followed."""

import doctest
import re
import shlex
import subprocess
import tomllib

import pytest

from spider_device.boards.config import load_board, names, parse_config
from tests.rigs.helpers import COMMAND, ROOT, environment

PAGES = [
    *sorted(ROOT.glob("[!.]*.md"), key=lambda page: page.stem != "README"),
    *sorted((ROOT / "docs").glob("[!.]*.md")),
]


def blocks(kind):
    pattern = rf"^```{kind}\n(.*?)^```"
    found = [
        block
        for page in PAGES
        for block in re.findall(pattern, page.read_text("utf-8"), re.M | re.S)
    ]
    assert found
    return found


@pytest.mark.parametrize(
    "example",
    re.split(r"^\$ ", "".join(blocks("console")), flags=re.M)[1:],
    ids=lambda text: text[:40],
)
@pytest.mark.linux("the shell that the examples are for")
def test_commands(example):
    command, expected = example.split("\n", 1)
    command = command.replace("spider-device", shlex.join(COMMAND))
    result = subprocess.run(command, shell=True, env=environment(), capture_output=True, text=True)
    assert doctest.OutputChecker().check_output(
        expected, result.stdout + result.stderr, doctest.ELLIPSIS
    ), result


@pytest.mark.parametrize("example", blocks("pycon"), ids=lambda text: text[:40])
def test_python(example):
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(example, {}, "docs", None, 0)
    )
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("example", blocks("toml"), ids=lambda text: text[:20])
def test_config_files(example):
    config = parse_config(example.encode(), "docs")
    board = load_board(config.board, config)
    assert board.speaker == 18 if "[sound]" in example else board.speed == 32_000_000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or f"#-{anchor}\n" in path.read_text("utf-8").lower().replace(" ", "-")


@pytest.mark.parametrize(("page", "language"), [("playing.md", "en"), ("spille.md", "nb")])
def test_the_players_page_names_what_the_screens_name(page, language):
    """On that page, bold is for the words of a menu."""
    texts = tomllib.loads((ROOT / f"spider_device/text/{language}.toml").read_text("utf-8"))
    on_screen = [words for section in texts.values() for words in section.values()]
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join((ROOT / "docs" / page).read_text("utf-8").split()))
    assert bold
    assert [words for words in bold if words not in on_screen] == []


def test_ci_runs_the_readmes_test_command():
    command = next(line for line in blocks("sh")[0].splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_form_for_a_board_report_lists_every_board():
    form = (ROOT / ".github/ISSUE_TEMPLATE/board-report.yml").read_text("utf-8")
    assert [name for name in names() if f"- {name}\n" not in form] == []
