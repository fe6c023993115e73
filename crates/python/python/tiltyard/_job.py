"""Runs a request, and makes its result."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from . import _native
from ._display import Display
from ._errors import RequestError
from ._options import Json, dumps
from ._results import Result, Rows


@dataclass(frozen=True)
class Job:
    """A request, with all that JSON cannot hold."""

    name: str
    request: Json
    setup: _native.Setup
    old: _native.Setup | None = None
    agents: dict[str, Callable[[bytearray, bytearray], int]] = field(default_factory=dict)

    def answer(self) -> _native.Answer:
        """Run it."""
        request = dumps({self.name: self.request})
        return _native.run(request, self.setup, self.old, self.agents, Display())

    def result(self) -> Result:
        """Run it, and wrap its answer."""
        own = self.answer()
        is_summary = self.name == "simulate" and own.page is None
        rows = None if own.table is None else Tables(self, None if is_summary else own.table)
        return Result(own.json, own.text, own.failed, own.page, own.markdown, own.attachment, rows)


@dataclass
class Tables:
    """A study's table. One that is not at hand comes from the same job, run again."""

    job: Job
    table: _native.Table | None
    is_summary: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_summary = self.table is None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"table": None}

    def __call__(self, rows: Rows | None) -> _native.Table:
        """Give those rows."""
        if rows is not None and not self.is_summary:
            raise RequestError("error: only a simulation of one match-up has several tables")
        if self.table is not None:
            return self.table
        if self.job.agents:
            raise RequestError("error: an agent may not play the same again; use `out=` for rows")
        request = self.job.request | {"study": self.job.request["study"] | {"output": {}}}
        if self.is_summary:
            request["tells"] = rows or "battles"
        table = replace(self.job, request=request).answer().table
        assert table is not None
        return table
