"""Converts verdicts to points, a placement or a level."""
