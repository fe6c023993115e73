"""Teaches a linear policy to beat `easy`, by REINFORCE, and measures it in a bout."""

import numpy as np
from numpy.typing import NDArray

import tiltyard

BATTLES, ROUNDS, RATE = 256, 30, 3.0
TEAMS = ("Wisps", "Wisps")

game = tiltyard.load("setups/lanternfen")
env = tiltyard.batch_env(game, BATTLES, teams=TEAMS, ai="easy", seed=1)
weights = np.zeros((len(env.observation_names), len(env.action_names)))
dice = np.random.default_rng(1)

for _ in range(ROUNDS):
    seen, info = env.reset()
    is_playing, returns, steps = np.ones(BATTLES, bool), np.zeros(BATTLES), []
    while is_playing.any():
        scores = np.where(info["action_mask"], seen @ weights, -np.inf)
        chances = np.exp(scores - scores.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        actions = (scores + dice.gumbel(size=scores.shape)).argmax(1)
        steps.append((seen * is_playing[:, None], np.eye(scores.shape[1])[actions] - chances))
        seen, rewards, is_over, _truncated, info = env.step(actions)
        returns += rewards * is_playing
        is_playing &= ~is_over
    gains = (returns - returns.mean())[:, None]
    weights += RATE * sum(inputs.T @ (gains * slopes) for inputs, slopes in steps) / BATTLES


def learner(observation: NDArray[np.float32], mask: NDArray[np.int8]) -> int:
    """Take the best legal action."""
    return int(np.where(mask, observation @ weights, -np.inf).argmax())


bout = game.bout(teams=TEAMS, ai=(learner, "easy"), count=2000)
print(bout)
