"""The app beside a model of the record. The long form: python -m tests.long.model 100000 [SEED]"""

import sys
from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.model.machine import Machine

# Hypothesis varies the runs of a batch from one another, and remembers all of them.
_RUNS_IN_A_BATCH, _STEPS_IN_A_RUN = 30, 150


class LongMachine(Machine):
    """Comparing takes half of a step's time, and a wrong record stays wrong, so it can wait."""

    look_every = 5


def explore(number, runs, steps, counts, machine=Machine):
    """Makes seeded runs of up to so many steps.

    A failure is raised with its steps, as code that a test can run. They are not shrunk, since
    that takes minutes and leaves most of a long run as it was.
    """
    limits = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        deadline=None,
        derandomize=False,
        database=None,
    )
    run_state_machine_as_test(seed(number)(lambda: machine(counts)), settings=limits)


def steps_in(counts):
    return sum(count for name, count in counts.items() if name.startswith("step: "))


def main(steps, first_seed=0):
    counts, number = Counter(), first_seed
    while steps_in(counts) < steps:
        print(f"seed {number}, after {steps_in(counts):,} steps", file=sys.stderr)
        explore(number, _RUNS_IN_A_BATCH, _STEPS_IN_A_RUN, counts, LongMachine)
        number += 1
    for name, count in sorted(counts.items()):
        print(f"{count:9,}  {name}")
    print(f"{steps_in(counts):9,}  steps, and the app agreed with the model")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
