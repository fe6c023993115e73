"""The battles under every environment, as NumPy arrays."""

import json
import secrets
from typing import Any, NamedTuple, Unpack

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._display import Display
from ._game import Game
from ._options import BattleOptions, Options, dumps


class Steps(NamedTuple):
    """Where each battle stands. A team is 1 for A, -1 for B, and 0 for nobody."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    asked: NDArray[np.int8]
    winners: NDArray[np.int8]
    were_illegal: NDArray[np.bool_]


class Arena:
    """Battles that agents step together."""

    def __init__(
        self, game: Game, battles: int, self_play: bool, **options: Unpack[BattleOptions]
    ) -> None:
        given = Options(options, game.edits)
        request = given.teams() | {"conditions": given.conditions(), "self_play": self_play}
        given.finish()
        self._native = _native.Arena(dumps(request | {"battles": battles}), game._loaded, Display())
        legend = json.loads(self._native.legend)
        self.battles = battles
        self.agents: list[str] = legend["agents"]
        self.observation_names: list[str] = legend["observations"]
        self.action_names: list[str] = legend["actions"]
        self._seed = options.get("seed")
        self._has_begun = False

    def observation_space(self) -> gymnasium.Space[Any]:
        """Make that of one battle."""
        return gymnasium.spaces.Box(-1.0, 1.0, (len(self.observation_names),), np.float32)

    def reset(self, seed: int | None) -> Steps:
        """Begin the first battles of a seed, or else the next ones."""
        if seed is None and not self._has_begun:
            seed = secrets.randbits(63) if self._seed is None else self._seed
        self._has_begun = True
        return self._read(self._native.reset(seed if seed is None or seed < 0 else seed % 2**63))

    def step(self, actions: ArrayLike) -> Steps:
        """Take an action in each battle."""
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        taken, count = np.asarray(actions), len(self.action_names)
        is_whole = taken.shape == (self.battles,) and np.issubdtype(taken.dtype, np.integer)
        if not is_whole or taken.min() < 0 or taken.max() >= count:
            raise ValueError(f"each battle takes one whole number from 0 to {count - 1}: {taken}")
        return self._read(self._native.step(taken.tolist()))

    def look(self, agent: str) -> Steps:
        """See the battles as one team does."""
        return self._read(self._native.look(agent == "b"))

    def _read(self, arrays: list[bytearray]) -> Steps:
        observations, masks, asked, winners, were_illegal = arrays
        return Steps(
            np.frombuffer(observations, np.float32).reshape(self.battles, -1),
            np.frombuffer(masks, np.int8).reshape(self.battles, -1),
            np.frombuffer(asked, np.int8),
            np.frombuffer(winners, np.int8),
            np.frombuffer(were_illegal, np.bool_),
        )
