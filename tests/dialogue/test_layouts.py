"""Grids and sequences are parsed the same in any layout."""

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.dialogue.grids import parse_grids
from grader.dialogue.sequences import find_sequence_matches

quick_settings = settings(max_examples=40, derandomize=True, deadline=None)

ROWS = [
    lambda y, row: "".join(row),
    lambda y, row: " ".join(row),
    lambda y, row: str(row),
    lambda y, row: f"#{''.join(row)}#",
    lambda y, row: f"{y + 1:>2} {''.join(row)}",
    lambda y, row: f"Row {y}: {' '.join(row)}",
    lambda y, row: f"| {' | '.join(row)} |\n{'+---' * 10}+",
    lambda y, row: "".join(f"[{cell}]" for cell in row) + "\n",
]
squares = st.tuples(st.integers(0, 9), st.integers(0, 9))


@quick_settings
@given(st.sampled_from(ROWS), st.dictionaries(squares, st.sampled_from("@012"), min_size=1, max_size=3))
def test_parse_grids_ignores_borders_and_rulers(layout, marks):
    rows = [layout(y, [marks.get((x, y), "-") for x in range(10)]) for y in range(10)]
    text = "\n".join(["Level 1 @ 10x10", "=" * 30, *rows, "Done at 3,4"])

    assert [grid.marks for grid in parse_grids(text, 10) if grid.size == (10, 10)] == [marks]


@quick_settings
@given(
    st.sampled_from(["\n", " ", ", ", "\t", " | ", "\n\n"]),
    st.sampled_from(["{1}", "{0}: {1}", "'{1}'"]),
    st.booleans(),
)
def test_sequence_matches_in_any_layout(separator, layout, upper):
    expected = ["Tick" * (n % 2 == 0) + "Tock" * (n % 3 == 0) or str(n) for n in range(1, 20)]
    text = separator.join(layout.format(n, item) for n, item in enumerate(expected, 1))
    text = f"Tick on 2, Tock on 3!\n{text.upper() if upper else text}\nThat was TickTock."

    (found, *_) = find_sequence_matches(text, ["Tick", "Tock"], expected)

    assert (len(found.items), found.before, found.after) == (19, "", [])
