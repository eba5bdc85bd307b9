"""Fills grades and feedback into a gradebook that the tutor exported from an LMS."""
