"""Tools for whoever writes a spec: start one, validate it, and find what it misses."""
