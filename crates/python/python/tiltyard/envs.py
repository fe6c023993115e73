"""Environments for reinforcement learning, which need the extra ``rl``.

The reward is 1 for a win, -1 for a loss and 0 for a draw, at the end. An illegal action is
replaced by the first legal one, and the step's info says ``illegal``. Each environment has
``observation_names`` and ``action_names``, which say what each number stands for.
"""

from typing import Any, ClassVar, TypeAlias, Unpack

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._arena import Arena, Steps
from ._game import Game
from ._options import BattleOptions

Observation: TypeAlias = NDArray[np.float32]
Masked: TypeAlias = dict[str, NDArray[Any]]
Info: TypeAlias = dict[str, Any]

SIGNS = {"a": 1, "b": -1}


class BattleEnv(AECEnv[str, Any, Any], EzPickle):
    """A PettingZoo environment, whose agents "a" and "b" play the two teams.

    Where both choose at once they are asked in turn, and neither sees the other's choice.
    Enemies follow their own lists, so against them "a" is the only agent.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "tiltyard_v0", "render_modes": []}  # type: ignore[misc]
    render_mode = None

    def __init__(self, game: Game, **options: Unpack[BattleOptions]) -> None:
        EzPickle.__init__(self, game, **options)
        self._arena = arena = Arena(game, 1, True, **options)
        self.observation_names, self.action_names = arena.observation_names, arena.action_names
        self.possible_agents = arena.agents
        actions = len(arena.action_names)
        self.action_spaces = {agent: gymnasium.spaces.Discrete(actions) for agent in arena.agents}
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observation=arena.observation_space(),
                action_mask=gymnasium.spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in arena.agents
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        """Give a dictionary of ``observation`` and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        """Give the numbers of the `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Begin the first battle of a seed, or else the next one."""
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.agent_selection = self.agents[0]
        self._take(self._arena.reset(seed))

    def step(self, action: int | None) -> None:
        """Take the action of the selected agent, which is None once the battle is over."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self._cumulative_rewards[agent] = 0.0
        self._take(self._arena.step(np.reshape(np.asarray(action), 1)))
        self.infos[agent]["illegal"] = bool(self._steps.were_illegal[0])
        self._accumulate_rewards()

    def observe(self, agent: str) -> Masked:
        """Give what an agent sees. One that is not asked can only pass."""
        steps = self._steps if self._steps.asked[0] == SIGNS[agent] else self._arena.look(agent)
        return {"observation": steps.observations[0].copy(), "action_mask": steps.masks[0].copy()}

    def render(self) -> None:
        """Do nothing. `Game.battle` shows a battle."""

    def close(self) -> None:
        """Do nothing, as the battles end with the environment."""

    def _take(self, steps: Steps) -> None:
        self._steps, asked, winner = steps, int(steps.asked[0]), int(steps.winners[0])
        self.rewards = {agent: float(winner * SIGNS[agent]) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, asked == 0)
        self.infos = {agent: {} for agent in self.agents}
        if asked:
            self.agent_selection = "a" if asked == SIGNS["a"] else "b"


class SoloEnv(gymnasium.Env[Observation, np.int64], EzPickle):
    """A Gymnasium environment, in which the agent plays team A against a built-in level."""

    def __init__(self, game: Game, **options: Unpack[BattleOptions]) -> None:
        EzPickle.__init__(self, game, **options)
        self._arena = arena = Arena(game, 1, False, **options)
        self.observation_names, self.action_names = arena.observation_names, arena.action_names
        self.observation_space = arena.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(arena.action_names))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin the first battle of a seed, or else the next. The info has the ``action_mask``."""
        super().reset(seed=seed)
        self._steps = self._arena.reset(seed)
        return self._steps.observations[0], {"action_mask": self._steps.masks[0]}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action, and play as far as the agent's next."""
        self._steps = steps = self._arena.step(np.reshape(action, 1))
        info = {"action_mask": steps.masks[0], "illegal": bool(steps.were_illegal[0])}
        return steps.observations[0], float(steps.winners[0]), not steps.asked[0], False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Give the mask in the way that sb3-contrib asks for it."""
        return np.asarray(self._steps.masks[0], np.bool_)


class BatchEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]], EzPickle):
    """Many of `SoloEnv`, stepped in one call.

    After a battle ends, its next step ignores the action and begins another.
    """

    def __init__(self, game: Game, size: int, **options: Unpack[BattleOptions]) -> None:
        EzPickle.__init__(self, game, size, **options)
        self._arena = arena = Arena(game, size, False, **options)
        self.observation_names, self.action_names = arena.observation_names, arena.action_names
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
        self.num_envs = size
        self.single_observation_space = arena.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(len(arena.action_names))
        self.observation_space = batch_space(self.single_observation_space, size)
        self.action_space = batch_space(self.single_action_space, size)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin the first battles of a seed, or else the next. The info has the ``action_mask``."""
        super().reset(seed=seed)
        steps = self._arena.reset(seed)
        return steps.observations, {"action_mask": steps.masks}

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Take an action in each battle."""
        steps = self._arena.step(actions)
        info = {"action_mask": steps.masks, "illegal": steps.were_illegal}
        rewards, never = steps.winners.astype(np.float32), np.zeros(self.num_envs, np.bool_)
        return steps.observations, rewards, steps.asked == 0, never, info
