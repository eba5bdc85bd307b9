"""Tic-tac-toe for two people."""

from itertools import combinations

from grader.rules import Cell, Game, Grid

CELLS = [Cell(row, column) for row in range(3) for column in range(3)]
LINES = [
    *(tuple(CELLS[3 * index : 3 * index + 3]) for index in range(3)),
    *(tuple(CELLS[index::3]) for index in range(3)),
    tuple(CELLS[::4]),
    tuple(CELLS[2:7:2]),
]
OUTSIDE = Cell(3, 3)


def play_game(game: Game) -> None:
    marks: dict[Cell, str] = {}
    bad_move = game.choose_case("bad_move", ("none", "none", "none", "none", "occupied", "invalid"))
    for index in range(len(CELLS)):
        player = ("player1", "player2")[index % 2]
        if bad_move != "none" and index in (2, 3):
            for taken in list(marks)[: index - 1]:  # one bad move, then two in a row
                game.expect_rejection({"cell": taken if bad_move == "occupied" else OUTSIDE}, criterion=bad_move)
        free = [cell for cell in CELLS if cell not in marks]
        # A game that stops early has declared a false draw if it says so, and otherwise a false win.
        early_criterion = "board" if index < 3 else "draw" if game.is_shown("result", "tie") else "win"
        marks[game.ask_input("cell", free, criterion=early_criterion, player=player)] = player
        lines = [line for line in LINES if all(marks.get(cell) == player for cell in line)]
        is_over = bool(lines) or len(marks) == len(CELLS)
        game.expect_value("final_board" if is_over else "board", Grid(3, 3, dict(marks)), criterion="board")
        if len(free) == 2 and not lines and game.has_ended():
            last_cell = next(cell for cell in free if cell not in marks)
            if game.is_shown("board", Grid(3, 3, marks | {last_cell: "player1"})):  # it made the only move left
                marks[last_cell], player, is_over = "player1", "player1", True
                lines = [line for line in LINES if all(marks[cell] == player for cell in line)]
        if not is_over:
            if bad_move == "none":  # no other three cells may win
                for cells in combinations([cell for cell in CELLS if marks.get(cell) == player], 3):
                    game.require_case("no_line", cells)
            game.expect_label("result", None, criterion="draw" if game.is_shown("result", "tie") else "win")
            continue
        criterion = "win" if lines else "draw"
        if bad_move == "none" and len(lines) == 1:
            game.require_case("line", (lines[0], player), case_count=16)
        game.require_case("ending", (bad_move, len(marks) == len(CELLS), criterion))
        game.expect_label("result", player if lines else "tie", criterion=criterion)
        game.expect_true(game.has_ended(), f"It asks for another move after a {criterion}.", criterion=criterion)
        return
