"""A game, with a method for each command."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from . import _native
from ._errors import RequestError
from ._job import Job
from ._options import (
    BattleOptions,
    Json,
    Loadouts,
    MatchupOptions,
    Options,
    Path,
    StudyOptions,
    Vary,
    axes,
    commas,
    dumps,
    items,
    typed,
)
from ._results import Result


def load(source: Path | Mapping[str, object], *, dialect: str | None = None) -> "Game":
    """Read the game in a folder, with its ``tiltyard.toml``, or take its files from memory.

    In memory, each file is a value, a text or bytes, under a path such as ``"Teams/Red.json"``.
    Mistakes in the files raise nothing here: `Game.check` lists them, and a study raises them.
    """
    if not isinstance(source, Mapping):
        setup = _native.Setup.load(source, dialect)
    elif dialect is None:
        setup = _native.Setup.from_files([(path, as_bytes(own)) for path, own in source.items()])
    else:
        raise RequestError("error: files in memory tell their dialect by their content")
    return Game(setup, (), setup)


def as_bytes(content: object) -> bytes:
    """Write a file. A value is spread over lines, so that a finding can point into it."""
    if isinstance(content, bytes):
        return content
    if isinstance(content, str):
        return content.encode()
    return json.dumps(json.loads(dumps(content)), indent=2, ensure_ascii=False).encode()


def texts(values: str | float | Sequence[str | float]) -> list[str]:
    """Read an option that may be repeated."""
    return [str(own) for own in ([values] if isinstance(values, str | float | int) else values)]


@dataclass(frozen=True, repr=False, eq=False)
class Game:
    """A game in memory, which never changes and can be pickled. `load` makes one.

    Each study takes the options of its command as keyword arguments, and gives the same result.
    """

    _loaded: _native.Setup
    edits: tuple[str, ...]
    """What has been changed since it was loaded, as ``--set`` takes it."""
    _edited: _native.Setup

    def __repr__(self) -> str:
        return f"<tiltyard.Game of {len(self.files)} files, with {len(self.edits)} edits>"

    @property
    def teams(self) -> list[str]:
        """The names of the saved teams."""
        return self._edited.teams()

    @property
    def files(self) -> dict[str, str]:
        """The text of each file after the edits, by its path from the game's folder."""
        return dict(self._edited.files())

    def edit(self, values: Mapping[str, object]) -> "Game":
        """Give a new game with other values, such as ``{"moves.lurk.power": 29}``.

        No file is touched. A path that ends in ``+`` or ``-`` adds to a value, or takes from it.
        """
        edits = [f"{path}={typed(value)}" for path, value in values.items()]
        return Game(self._loaded, (*self.edits, *edits), self._edited.edited(edits))

    def check(self) -> Result:
        """Find every mistake. The result has `failed` if any is an error."""
        findings, text = self._edited.check()
        failed = any(finding["severity"] == "error" for finding in json.loads(findings))
        return Result(
            f'{{"diagnostics": {findings}, "omitted": 0}}', text or "Nothing wrong.", failed
        )

    def _job(self, name: str, options: Options, request: Json) -> Job:
        options.finish()
        return Job(name, request, self._loaded, agents=options.agents)

    def _study(self, name: str, given: Mapping[str, Any], /, **own: object) -> Result:
        options = Options(given, self.edits)
        return self._job(name, options, {"study": options.study()} | own).result()

    def _of_matchups(self, name: str, given: Mapping[str, Any], /, **own: object) -> Result:
        options = Options(given, self.edits)
        request = {"study": options.study(), "matchups": options.matchups()} | own
        return self._job(name, options, request).result()

    def simulate(self, **options: Unpack[MatchupOptions]) -> Result:
        """Fight many battles, and report who wins and why."""
        return self._of_matchups("simulate", options)

    def report(self, *, exploit: bool = False, **options: Unpack[StudyOptions]) -> Result:
        """Report on the whole game's balance, with findings in plain words."""
        return self._study("report", options, exploit=exploit)

    def meta(self, **options: Unpack[StudyOptions]) -> Result:
        """Find the teams that skilled players would settle on."""
        return self._study("meta", options)

    def campaign(
        self,
        name: str | None = None,
        *,
        party: str | None = None,
        rate: float | None = None,
        **options: Unpack[StudyOptions],
    ) -> Result:
        """Run a party through a campaign, and find its clear rate and its spikes."""
        return self._study("campaign", options, name=name, party=party, rate=rate)

    def matrix(
        self,
        *,
        teams: str | Sequence[str] | None = None,
        monsters: str | Sequence[str] | None = None,
        tier: str | None = None,
        loadouts: Loadouts | None = None,
        wide: bool = False,
        **options: Unpack[StudyOptions],
    ) -> Result:
        """Rank teams, or monsters in duels. An empty list is all of them."""
        if sum(own is not None for own in (teams, monsters, tier)) > 1 or (teams and loadouts):
            raise RequestError("error: a matrix is of `teams`, of `monsters` or of a `tier`")
        ranked: object = "usual"
        if teams is not None:
            ranked = {"teams": {"text": commas(teams)}}
        elif tier is not None:
            ranked = {"tier": [tier, loadouts or "sample"]}
        elif monsters is not None or loadouts is not None:
            ranked = {"monsters": [items(monsters or []), loadouts or "sample"]}
        return self._study("matrix", options, of=ranked, wide=wide)

    def spar(
        self, species: str, *, loadouts: Loadouts = "sample", **options: Unpack[StudyOptions]
    ) -> Result:
        """Fight one monster against the whole cast, in duels."""
        return self._study("spar", options, species=species, loadouts=loadouts)

    def weigh(
        self, *, nudge: int = 10, no_stats: bool = False, **options: Unpack[MatchupOptions]
    ) -> Result:
        """Find what each move, ability, item and stat of the first team is worth."""
        return self._of_matchups("weigh", options, nudge=None if no_stats else nudge)

    def sweep(
        self,
        vary: Vary | None = None,
        *,
        more_seeds: Sequence[int] = (),
        **options: Unpack[MatchupOptions],
    ) -> Result:
        """Fight a match-up at each of many values, such as ``{"moves.lurk.power": [20, 30]}``."""
        return self._of_matchups("sweep", options, vary=axes(vary or {}), more_seeds=[*more_seeds])

    def tune(
        self,
        vary: Vary,
        *,
        target: str | float | Sequence[str | float] = 0.5,
        tolerance: float | None = None,
        each: bool = False,
        matrix: Literal["teams", "monsters"] | None = None,
        meta: bool = False,
        loadouts: Loadouts = "sample",
        **options: Unpack[MatchupOptions],
    ) -> Result:
        """Find the values that reach a target. It writes none; the `attachment` is the patch."""
        if each + meta + (matrix is not None) > 1 or (each and "monster" not in options):
            raise RequestError("error: give one of `matrix`, `meta`, and `each` with a `monster`")
        monster = options.pop("monster") if each else None
        one_way = options.pop("one_way", False) if each else False
        given = Options(options, self.edits)
        scope: object
        if meta:
            scope = "metagame"
        elif each:
            scope = {
                "each_opponent": {"species": monster, "loadouts": loadouts, "one_way": one_way}
            }
        elif matrix == "teams":
            scope = {"ranking": {"teams": {"each": []}}}
        else:
            scope = (
                {"ranking": {matrix: [[], loadouts]}} if matrix else {"matchups": given.matchups()}
            )
        targets = [json.loads(_native.target(text)) for text in texts(target)]
        own: Json = {"vary": axes(vary), "targets": targets, "tolerance": tolerance, "scope": scope}
        return self._job("tune", given, {"study": given.study()} | own).result()

    def diff(
        self,
        new: "Game | None" = None,
        *,
        fail_over: str | float | Sequence[str | float] = (),
        allow_unmeasured: bool = False,
        meta: bool = False,
        **options: Unpack[MatchupOptions],
    ) -> Result:
        """Measure the change from this game to a `new` one, or else what its own edits did."""
        after = new or self
        given = Options(options, after.edits)
        request = {
            "study": given.study(),
            "matchups": given.matchups(),
            "fail_over": [json.loads(_native.gate(text)) for text in texts(fail_over)],
            "allow_unmeasured": allow_unmeasured,
            "metagame": meta,
        }
        given.finish()
        return Job(
            "diff", request, after._loaded, self._edited if new else None, given.agents
        ).result()

    def coverage(self, **options: Unpack[MatchupOptions]) -> Result:
        """Show which moves, triggers and branches of formulas never run."""
        return self._of_matchups("coverage", options)

    def exploit(
        self,
        *,
        against: str | Sequence[str] = (),
        generations: int | None = None,
        **options: Unpack[StudyOptions],
    ) -> Result:
        """Search the legal teams for the one that best beats the field."""
        field = {"text": commas(against)}
        return self._study("exploit", options, against=field, generations=generations)

    def bout(self, **options: Unpack[MatchupOptions]) -> Result:
        """Set one AI against another. Either may be an `Agent`: ``ai=(my_agent, "easy")``."""
        return self._of_matchups("bout", options)

    def habits(self, **options: Unpack[MatchupOptions]) -> Result:
        """Show how often an AI chooses each move, and in which situations."""
        return self._of_matchups("habits", options)

    def train(
        self,
        *,
        teams: str | Sequence[str] | None = None,
        effort: float | None = None,
        **options: Unpack[StudyOptions],
    ) -> Result:
        """Train the expert player for longer. ``out="NAME.player"`` saves it."""
        named = {"text": commas(teams)} if teams else "usual"
        return self._study("train", options, teams=named, effort=effort)

    def battle(self, *, index: int = 0, **options: Unpack[BattleOptions]) -> Result:
        """Show one battle: that row of a simulation with the same options."""
        given = Options(options, self.edits)
        if callable(ai := options.get("ai")) or (isinstance(ai, tuple) and any(map(callable, ai))):
            raise RequestError("error: an agent plays in `simulate`, `bout` or an environment")
        start = {"new": given.teams() | {"conditions": given.conditions(), "index": index}}
        events, log = (
            self._job("battle", given, {"start": start, "format": form}).answer().text
            for form in ("json", "text")
        )
        return Result(events, log)

    def calc(
        self,
        user: str | Sequence[str],
        target: str | Sequence[str] | None = None,
        *,
        move: str | None = None,
        formula: str | None = None,
        given: str | Sequence[str] = (),
        fields: str | Sequence[str] = (),
        ruleset: str | None = None,
        turns: int | None = None,
        count: int | None = None,
    ) -> Result:
        """Work out what a move does, who moves first, and how soon the target faints."""
        request = {
            "user": commas(user),
            "target": commas(target) if target else None,
            "move": move,
            "formula": formula,
            "given": items(given),
            "fields": items(fields),
            "ruleset": ruleset,
            "turns": turns,
            "count": count,
        }
        return Job("calc", request, self._edited).result()

    def show(
        self,
        kind: str | None = None,
        id: str | None = None,
        *,
        search: str | None = None,
        level: int | None = None,
        ruleset: str | None = None,
    ) -> Result:
        """Describe entries in plain words, such as those of the kind "moves"."""
        request = {"kind": kind and json.loads(_native.kind(kind)), "id": id, "search": search}
        return Job("show", request | {"level": level, "ruleset": ruleset}, self._edited).result()
