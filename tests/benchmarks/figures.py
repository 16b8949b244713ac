"""One measured figure, beside its baseline and its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """With a baseline from the same run, the target bounds their ratio, and else the value."""

    name: str
    value: float
    unit: str = ""
    baseline: float | None = None
    baseline_name: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def judged(self):
        return self.value if self.baseline is None else self.value / self.baseline

    @property
    def met(self):
        return (self.at_most is None or self.judged <= self.at_most) and (
            self.at_least is None or self.judged >= self.at_least
        )

    def __str__(self):
        line = f"{self.name}: {_amount(self.value, self.unit)}"
        if self.baseline is not None:
            line += f", {self.judged:.2f} x {self.baseline_name}"
            line += f" ({_amount(self.baseline, self.unit)})"
        for words, bound in (("at most", self.at_most), ("at least", self.at_least)):
            if bound is not None:
                line += f"  [{words} {bound:,g}: {'met' if self.met else 'MISSED'}]"
        return line


def _amount(value, unit):
    return f"{value:,.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()
