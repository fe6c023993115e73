"""The package's speed. Run it from the top of the repository, after a release build."""

import statistics
import subprocess
import time
from collections.abc import Callable

import numpy as np

import tiltyard

GAME, TEAMS = "setups/lanternfen", ("Wisps", "Mudlarks")


def seconds(*works: Callable[[], object], times: int) -> list[float]:
    """Give the median time of each. They take turns, so that the machine's swings touch all."""

    def timed(work: Callable[[], object]) -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    rounds = [[timed(work) for work in works] for _ in range(times)]
    return [statistics.median(own) for own in zip(*rounds, strict=True)]


def steps_a_second(path: str, size: int = 1024, calls: int = 100) -> float:
    """Time only `step`, and leave out the steps that merely begin a battle."""
    game = tiltyard.load(path)
    env = tiltyard.batch_env(game, size, teams=game.teams[:2], ai="easy")
    dice, (_, info), spent, steps = np.random.default_rng(1), env.reset(seed=1), 0.0, 0
    is_over = np.zeros(size, bool)
    for _ in range(calls):
        actions = (info["action_mask"] * (1 + dice.random(info["action_mask"].shape))).argmax(1)
        steps += int((~is_over).sum())
        began = time.perf_counter()
        *_, is_over, _, info = env.step(actions)
        spent += time.perf_counter() - began
    return steps / spent


game = tiltyard.load(GAME)
words = ["--teams", ",".join(TEAMS), "--ai", "easy", "--count", "100000", "--format", "json"]
ours, command = seconds(
    lambda: game.simulate(teams=TEAMS, ai="easy", count=100_000),
    lambda: subprocess.check_output(["target/release/tiltyard", "simulate", GAME, *words]),
    times=5,
)
print(f"simulate: {ours:.3f} s, against {command:.3f} s for the command ({ours / command:.2f})")
[edit] = seconds(
    lambda: game.edit({"moves.lurk.power": 29}).simulate(teams=TEAMS, ai="easy", count=200),
    times=51,
)
print(f"an edit and 200 battles: {1000 * edit:.1f} ms")
for name in ("lanternfen", "clockspire", "bricabrac", "tidewrack", "bbp", "gen1"):
    print(f"{name}: {steps_a_second(f'setups/{name}'):,.0f} steps a second")
