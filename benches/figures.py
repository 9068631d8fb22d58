"""A measured figure and its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def row(self) -> str:
        """A row of a Markdown table."""
        bounds = (("at most", self.at_most), ("at least", self.at_least))
        target = ", ".join(f"{word} {bound:,g}" for word, bound in bounds if bound is not None)
        decimals = 2 if self.value < 10 else 1 if self.value < 100 else 0
        verdict = ": **MISSED**" if self.missed else ""
        return f"| {self.name} | {self.value:,.{decimals}f} {self.unit} | {target}{verdict} |"
