"""Check, simulate and balance turn-based battle games that are kept as JSON files.

>>> game = tiltyard.load("setups/lanternfen")
>>> game.edit({"moves.lurk.power": 29}).simulate(teams=("Wisps", "Mudlarks"), ai="easy")["score"]
"""

from typing import TYPE_CHECKING, Unpack

from ._errors import Error, GameError, RequestError
from ._game import Game, load
from ._native import VERSION
from ._options import Agent, BattleOptions, MatchupOptions, Path, StudyOptions
from ._results import Frame, Result

if TYPE_CHECKING:
    from .envs import BatchEnv, BattleEnv, SoloEnv

__version__ = VERSION
__all__ = [
    "Agent",
    "BattleOptions",
    "Error",
    "Frame",
    "Game",
    "GameError",
    "MatchupOptions",
    "RequestError",
    "Result",
    "StudyOptions",
    "batch_env",
    "env",
    "gym_env",
    "load",
]


def _loaded(game: Game | Path) -> Game:
    return game if isinstance(game, Game) else load(game)


def env(game: Game | Path, **options: Unpack[BattleOptions]) -> "BattleEnv":
    """Make a PettingZoo environment, in which agents play both teams."""
    from .envs import BattleEnv

    return BattleEnv(_loaded(game), **options)


def gym_env(game: Game | Path, **options: Unpack[BattleOptions]) -> "SoloEnv":
    """Make a Gymnasium environment, in which an agent plays team A against the level `ai`."""
    from .envs import SoloEnv

    return SoloEnv(_loaded(game), **options)


def batch_env(game: Game | Path, size: int, **options: Unpack[BattleOptions]) -> "BatchEnv":
    """Make a Gymnasium vector environment of so many battles, like those of `gym_env`."""
    from .envs import BatchEnv

    return BatchEnv(_loaded(game), size, **options)
