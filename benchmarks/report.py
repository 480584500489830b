"""One row of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    """A measurement beside its baseline, with the largest or the least ratio that will do."""

    what: str
    measured: float
    baseline: float
    unit: str
    target: float | None = None
    least: float | None = None

    @property
    def missed(self) -> bool:
        ratio = self.measured / self.baseline
        return ratio > (self.target or ratio) or ratio < (self.least or ratio)

    def __str__(self) -> str:
        figures = (f"{rounded(value)} {self.unit}" for value in (self.measured, self.baseline))
        goal = f"at most {self.target:g}" if self.target else "none"
        goal = f"at least {self.least:g}" if self.least else goal
        ratio = rounded(self.measured / self.baseline)
        return f"| {' | '.join([self.what, *figures, ratio, goal + ': MISSED' * self.missed])} |"


def rounded(value: float) -> str:
    """A measurement to two significant digits. A count is exact."""
    return f"{value if isinstance(value, int) else float(f'{value:.2g}'):,g}"


HEADING = (
    "| What (against its baseline) | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|"
)
