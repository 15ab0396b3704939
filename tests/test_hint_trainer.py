"""The trainer and the game must judge alike, or the networks would be trained for another game."""

import shutil
import subprocess

import pytest
from helpers import ROOT, wander

from spider_device.coach.judgement import Judge, worth
from spider_device.coach.piles import UNSEEN, interning, numbers
from spider_device.coach.shape import disorder

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
TRAINER = ROOT / "tools" / "train_hints"
NETWORKS = ROOT / "spider_device" / "coach" / "networks"
JUDGE = r"""
#include "table.h"
#include "network.h"
int main(int count, char **words) {
    set_up_network();
    if (!load(words[1])) return 1;
    use(average);
    for (int rows; (rows = getchar()) != EOF;) {
        Sums sums = {0};
        Feature found[MOST_FEATURES] = {{rows, NO_SUIT}};
        int cost = 0, n = 1;
        EACH(i, 10) {
            Column c;
            c.size = getchar(), c.down = getchar();
            EACH(j, c.size) c.cards[j] = getchar();
            n += features(&c, found + n), cost += disorder(&c);
        }
        add_features(&sums, found, n);
        EACH(resting, 2) printf("%ld ", lrintf(log_odds(&sums, resting) * SCALE));
        printf("%d\n", cost);
    }
}
"""


def build(source, folder):
    program = folder / source.stem
    subprocess.run(["cc", "-O1", f"-I{TRAINER}", source, "-o", program, "-lm"], check=True)
    return program


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_both_give_a_position_the_same_worth_and_disorder(tmp_path, suits):
    given, expected = bytearray(), []
    for number in range(1, 60):
        table = wander(suits, number, 4 * number).table
        rows = len(table.stock) // 10
        with interning(disorder) as piles:
            seen = [(UNSEEN,) * table.face_down[i] + numbers(table.face_up(i)) for i in range(10)]
            # Leave one column empty, and one about to turn a card.
            seen[number % 10], seen[number % 7] = (
                (),
                seen[number % 7][: table.face_down[number % 7]],
            )
            columns = list(map(piles.get, seen, table.face_down))
        given.append(rows)
        for pile in columns:
            given += bytes((len(pile.cards), pile.down, *pile.cards))
        sums = Judge(suits, rows).sums(columns)
        expected += [worth(sums, True), worth(sums, False), sum(pile.cost for pile in columns)]
    (tmp_path / "judge.c").write_text(JUDGE)
    command = [build(tmp_path / "judge.c", tmp_path), NETWORKS / f"{suits}-suit.bin"]
    assert list(map(int, subprocess.check_output(command, input=given).split())) == expected


def test_it_trains_and_measures(tmp_path):
    trainer, start, new = (
        build(TRAINER / "main.c", tmp_path),
        NETWORKS / "1-suit.bin",
        tmp_path / "n",
    )
    for mode in ("learn", "tilt"):
        subprocess.run([trainer, mode, "2", "100", "200", start, new, "0.1"], check=True)
        assert len(new.read_bytes()) == len(start.read_bytes())
        assert new.read_bytes() != start.read_bytes()
    report = subprocess.check_output([trainer, "measure", "1", "1000", "40", start], text=True)
    assert float(report.split()[2].rstrip("%")) > 50
