"""What a game's methods give."""

import html
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _native
from ._errors import RequestError

if TYPE_CHECKING:
    import pandas
    import polars

Rows = Literal["battles", "monsters", "moves"]


class Frame:
    """Rows, for any library that reads Arrow: ``polars.DataFrame(frame)``, DuckDB, PyArrow."""

    def __init__(self, table: _native.Table) -> None:
        self._table = table

    def __len__(self) -> int:
        return len(self._table)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream()

    def to_polars(self) -> "polars.DataFrame":
        """Give it as a frame of polars."""
        import polars

        return polars.DataFrame(self)

    def to_pandas(self) -> "pandas.DataFrame":
        """Give it as a frame of pandas, which needs PyArrow."""
        import pyarrow

        return cast("pandas.DataFrame", pyarrow.table(self).to_pandas())


@dataclass(frozen=True, repr=False)
class Result:
    """What a command prints, in each of its forms. It can be pickled."""

    _json: str
    text: str
    """What a terminal shows."""
    failed: bool = False
    """Whether there are errors, a gate failed or a target was missed: the command line exits 1."""
    html: str | None = None
    """A study's page, with its plots."""
    markdown: str | None = None
    attachment: str | None = None
    """The patch of `tune`, the team of `exploit`, the LCOV of `coverage` or a trained player."""
    _rows: Callable[[Rows | None], _native.Table] | None = None

    def to_dict(self) -> dict[str, Any]:
        """Give what ``--format json`` prints."""
        return cast("dict[str, Any]", json.loads(self._json))

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def frame(self, rows: Rows | None = None) -> Frame:
        """Give the table that ``--out`` writes.

        For `simulate`, `rows` is "battles" (the default), "monsters" or "moves". They are not
        kept, so the same battles are fought again.
        """
        if self._rows is None:
            raise RequestError("error: this result has no table; `to_dict()` has all its figures")
        return Frame(self._rows(rows))

    def to_polars(self, rows: Rows | None = None) -> "polars.DataFrame":
        """Give its `frame` in polars."""
        return self.frame(rows).to_polars()

    def to_pandas(self, rows: Rows | None = None) -> "pandas.DataFrame":
        """Give its `frame` in pandas."""
        return self.frame(rows).to_pandas()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame().__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        if self.html is None:
            return f"<pre>{html.escape(self.text)}</pre>"
        # A frame keeps the page's styles and scripts apart from the notebook's.
        style = "width:100%;height:40em;border:0;resize:vertical"
        page = html.escape(self.html)
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
