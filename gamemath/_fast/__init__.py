"""Quicker ways to numbers whose formulas stand elsewhere. Each is tested against the plain way."""
