"""Shares, for reports."""


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
