"""The web arena: a Flask app in front of a SQLite store and a scheduler of matches."""
