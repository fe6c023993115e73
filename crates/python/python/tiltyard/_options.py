"""Keyword arguments, which are the command line's options, and the requests that they make."""

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from ._errors import RequestError

Json: TypeAlias = dict[str, Any]
Path: TypeAlias = str | os.PathLike[str]
Loadouts: TypeAlias = Literal["first", "sample", "best"]

Agent: TypeAlias = Callable[[Any, Any], int]
"""Takes an observation and an action mask, as NumPy arrays, and gives a legal action."""

Vary: TypeAlias = Mapping[str, str | Iterable[object]]
"""Values by path: a list, or a text such as ``"10..90:5"`` or ``"-20%..+20%"``."""


class Conditions(TypedDict, total=False):
    """What battles are fought under."""

    ai: str | Agent | tuple[str | Agent, str | Agent]
    """The AI of both teams, or of each."""
    fields: str | Sequence[str]
    level: int
    ruleset: str
    ban: str | Sequence[str]
    seed: int


class StudyOptions(Conditions, total=False):
    """What every study takes."""

    count: int
    precision: float
    measure: Literal["score", "draws", "turns"]
    threads: int
    variants: Path
    out: Path | Sequence[Path]
    """Files to write, as ``--out`` does."""


class Teams(TypedDict, total=False):
    """Who fights."""

    teams: str | Sequence[str]
    """Two teams, or one that plays itself: saved ones, files, ``random``, or inline ones."""
    monster: str
    campaign: str
    one_way: bool


class BattleOptions(Conditions, Teams, total=False):
    """What one battle takes."""


class MatchupOptions(StudyOptions, Teams, total=False):
    """What a study of match-ups takes."""

    matchups: Path


def dumps(value: object) -> str:
    """Write JSON, in which paths and NumPy's values may stand."""

    def plain(odd: Any) -> object:
        if isinstance(odd, os.PathLike):
            return os.fspath(odd)
        if hasattr(odd, "tolist"):
            return odd.tolist()
        raise TypeError(f"{odd!r} cannot be written as JSON")

    return json.dumps(value, default=plain, allow_nan=False, ensure_ascii=False)


def typed(value: object) -> str:
    """Write a value as it is typed after ``PATH=``."""
    return value if isinstance(value, str) else dumps(value)


def commas(values: str | Iterable[object]) -> str:
    """Write a list as it is typed for an option."""
    return values if isinstance(values, str) else ",".join(map(typed, values))


def items(values: str | Iterable[str]) -> list[str]:
    """Read a list that may be one text with commas."""
    return [item.strip() for item in values.split(",")] if isinstance(values, str) else list(values)


def axes(vary: Vary) -> list[str]:
    """Write the values of ``--vary``."""
    return [f"{path}={commas(values)}" for path, values in vary.items()]


class Options:
    """The keyword arguments of one call. Each part of a request takes its own out."""

    def __init__(self, given: Mapping[str, Any], edits: Sequence[str]) -> None:
        self._left = {name: value for name, value in given.items() if value is not None}
        self._edits = list(edits)
        self.agents: dict[str, Callable[[bytearray, bytearray], int]] = {}

    def finish(self) -> None:
        """Refuse any argument that nothing has taken."""
        for name in self._left:
            raise TypeError(f"unexpected keyword argument {name!r}")

    def _only_one_of(self, *names: str) -> None:
        given = [name for name in names if name in self._left]
        if len(given) > 1:
            raise RequestError(f"error: `{given[0]}` cannot be used with `{given[1]}`")

    def _taken(self, *names: str) -> Json:
        return {name: self._left.pop(name) for name in names if name in self._left}

    def _ai(self, ai: str | Agent) -> str:
        if isinstance(ai, str):
            return ai
        name = getattr(ai, "__name__", type(ai).__name__)
        if name in self.agents:
            name += "2"
        self.agents[name] = on_bytes(ai)
        return f"agent:{name}"

    def conditions(self) -> Json:
        """Take the `Conditions`."""
        conditions = self._taken("level", "ruleset", "seed") | {"set": self._edits}
        conditions |= {name: items(own) for name, own in self._taken("fields", "ban").items()}
        if (ai := self._left.pop("ai", None)) is not None:
            each = [self._ai(ai)] if callable(ai) else [self._ai(own) for own in items(ai)]
            conditions["ai"] = each * 2 if len(each) == 1 else each
        return conditions

    def study(self) -> Json:
        """Take the `StudyOptions`."""
        self._only_one_of("count", "precision")
        out = self._left.pop("out", [])
        study = self._taken("measure", "threads", "variants") | {
            "conditions": self.conditions(),
            "size": self._taken("count", "precision") or "usual",
            "output": {"files": [out] if isinstance(out, str | os.PathLike) else list(out)},
        }
        # Agents share the GIL, and one with a state of its own needs its questions in order.
        return {"threads": 1} | study if self.agents else study

    def teams(self) -> Json:
        """Take the `Teams`."""
        self._only_one_of("monster", "teams")
        self._only_one_of("monster", "campaign")
        given = self._taken("teams", "monster", "campaign")
        teams: object = "usual"
        if "monster" in given:
            teams = {"monster": given["monster"]}
        elif given:
            named = [commas(given["teams"])] if "teams" in given else []
            campaign = [f"campaign:{given['campaign']}"] if "campaign" in given else []
            teams = {"text": ",".join(named + campaign)}
        return self._taken("one_way") | {"teams": teams}

    def matchups(self) -> Json:
        """Take the `Teams`, or a file of match-ups."""
        for other in ("teams", "monster", "campaign"):
            self._only_one_of("matchups", other)
        return self.teams() | {"file": self._left.pop("matchups", None)}


def on_bytes(agent: Agent) -> Callable[[bytearray, bytearray], int]:
    """Give an agent arrays, and hold it to its mask."""
    import numpy as np

    def act(observation: bytearray, mask: bytearray) -> int:
        legal = np.frombuffer(mask, np.int8)
        action = operator.index(agent(np.frombuffer(observation, np.float32), legal.copy()))
        if not (0 <= action < len(legal) and legal[action]):
            allowed = np.flatnonzero(legal).tolist()
            raise RequestError(f"error: the agent chose {action}, but its mask allows {allowed}")
        return action

    return act
