import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import tiltyard

HERE = Path(__file__).parent
SHIPPED = sorted(path for path in (HERE.parents[2] / "setups").iterdir() if path.is_dir())
CASES = [(path, {}) for path in SHIPPED] + [("setups/saltmarrow", {"campaign": "Descent"})]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def last(observation, mask):
    return np.flatnonzero(mask)[-1]


def by_sight(observation, mask):
    """Its choice turns on every number that it sees."""
    legal = np.flatnonzero(mask)
    return legal[int(1000 * np.abs(observation.astype(np.float64)).sum()) % len(legal)]


@pytest.mark.parametrize(("path", "options"), CASES, ids=str)
def test_the_libraries_own_tests_pass(path, options):
    api_test(tiltyard.env(path, **options), num_cycles=200)
    seed_test(lambda: tiltyard.env(path, **options))
    check_env(tiltyard.gym_env(path, ai="easy", **options), skip_render_check=True)


@pytest.mark.parametrize(("path", "options"), CASES, ids=str)
def test_an_environment_fights_the_battles_of_a_simulation(path, options, tmp_path):
    game, rows = tiltyard.load(path), tmp_path / "rows.csv"
    options = {"seed": 3} | options
    game.simulate(ai=(by_sight, "hard"), count=12, out=rows, **options)
    winners = [line.split(",")[5] for line in rows.read_text().splitlines()[1:]]
    env, rewards = tiltyard.gym_env(game, ai=("easy", "hard"), **options), []
    for _ in winners:
        (seen, info), is_over = env.reset(), False
        while not is_over:
            seen, reward, is_over, _, info = env.step(by_sight(seen, info["action_mask"]))
            assert not info["illegal"]
        rewards.append({1: "a", -1: "b", 0: "draw"}[reward])
    assert rewards == winners


def test_the_names_say_what_the_numbers_are(game):
    env = tiltyard.gym_env(game, teams=("Wisps", "Mudlarks"), ai="easy")
    seen, info = env.reset(seed=1)
    named = dict(zip(env.observation_names, seen, strict=True))
    lead = game.battle(teams=("Wisps", "Mudlarks"), ai="easy")["events"][0]["monsters"]["A1"]
    assert named["own1.acting"] == named["own1.hp"] == named[f"own1.species.{lead['species']}"] == 1
    assert named["own2.active"] == named["own2.acting"] == 0
    legal = {env.action_names[at] for at in np.flatnonzero(info["action_mask"])}
    assert {"enter own2", "move1 at enemy1"} <= legal
    assert not {"pass", "enter own1"} & legal
    assert env.step(0)[4]["illegal"]
    with pytest.raises(ValueError, match="whole number"):
        env.step(len(env.action_names))


def test_a_blind_choice_is_not_seen(game):
    views = []
    for choose in (last, lambda _, mask: mask.argmax()):
        env = tiltyard.env(game, teams=("Wisps", "Mudlarks"))
        env.reset(seed=1)
        env.step(choose(*env.observe("a").values()))
        assert env.agent_selection == "b"
        views.append(env.observe("b")["observation"])
    assert np.array_equal(*views)


def test_a_batch_is_many_single_environments(game):
    options = {"teams": ("Wisps", "Mudlarks"), "ai": "normal"}
    batch = pickle.loads(pickle.dumps(tiltyard.batch_env(game, 70, **options)))
    (seen, info), returns, is_playing = batch.reset(seed=2), np.zeros(70), np.ones(70, bool)
    while is_playing.any():
        actions = np.array(list(map(by_sight, seen, info["action_mask"])))
        seen, rewards, is_over, _, info = batch.step(actions)
        returns += rewards * is_playing
        is_playing &= ~is_over
    wins = game.simulate(teams=options["teams"], ai=(by_sight, "normal"), count=70, seed=2)["wins"]
    assert [(returns == 1).sum(), (returns == -1).sum()] == wins


def test_an_agent_that_fails_stops_its_bout(game):
    def broken(observation, mask):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        game.bout(ai=(broken, "easy"))
    with pytest.raises(tiltyard.RequestError, match="its mask allows"):
        game.bout(ai=(lambda observation, mask: 0, "easy"))


def test_the_example_agent_beats_easy():
    bout = runpy.run_path(HERE.parent / "examples/learn.py")["bout"]
    assert bout["rounds"][0]["ai"] == "agent:learner"
    assert bout["rounds"][0]["interval"][0] > 0.6


def test_the_example_optimiser_evens_the_matchup():
    example = runpy.run_path(HERE.parent / "examples/balance.py")
    assert min(trial.values[0] for trial in example["study"].best_trials) < 0.02
