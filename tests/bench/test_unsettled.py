"""The bench's count of what the solver leaves unsettled, with the hints and the solver staged."""

import pytest

from spider_device.coach.solver import Solution
from spider_device.engine import DEAL


@pytest.mark.linux("the process's peak memory")
def test_it_asks_about_a_late_position_of_each_lost_game(cli, monkeypatch):
    asked, results = [], iter(["won", "unknown", "lost", "lost"])

    def only_deal(game):
        while game.table.stock:
            yield game.play(DEAL)

    def solve(table, seconds):
        asked.append((len(table.stock) < 50, table.rules, seconds))
        return Solution(next(results))

    monkeypatch.setattr("spider_device.bench.unsettled.follow", only_deal)
    monkeypatch.setattr("spider_device.bench.unsettled.solve", solve)
    status, out, _ = cli("bench", "unsettled", "--deals", 4, "--rules", "classic")
    cells = [cell.strip() for cell in out.strip().splitlines()[-1].split("|")]
    assert (status, cells[1:5]) == (0, ["4", "1", "2", "1 (25.0%)"])
    assert asked == [(True, "classic", 5)] * 4
