"""GitHub Classroom: repositories named `<assignment prefix>-<login>`, with `-1` or `-2` after a name collision."""

import re
from collections import Counter
from collections.abc import Collection, Iterator


def find_logins(repository_names: Collection[str], logins: Collection[str]) -> dict[str, str]:
    """Map each repository name to its login among the case-folded `logins`.

    The prefix and the login can both contain hyphens. The prefix is taken to be the one that leaves the most known
    logins, and must begin at least half of the names.
    """
    splits = {name: dict(_split_name(name.casefold(), logins)) for name in repository_names}
    prefix_counts = Counter(prefix for by_prefix in splits.values() for prefix in by_prefix)
    if not prefix_counts:
        return {}
    prefix = min(prefix_counts, key=lambda prefix: (-prefix_counts[prefix], len(prefix)))
    if 2 * sum(name.casefold().startswith(prefix) for name in splits) < len(splits):
        return {}
    return {name: by_prefix[prefix] for name, by_prefix in splits.items() if prefix in by_prefix}


def _split_name(name: str, logins: Collection[str]) -> Iterator[tuple[str, str]]:
    for hyphen in re.finditer("-", name):
        suffix = name[hyphen.end() :]
        login = suffix if suffix in logins else re.sub(r"-[0-9]$", "", suffix)
        if login in logins:
            yield name[: hyphen.end()], login
