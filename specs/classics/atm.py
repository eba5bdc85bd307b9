"""A cash machine: a balance, deposits and withdrawals."""

from grader.rules import Game

CASES = ("deposit", "withdraw", "withdraw_all", "overdraft", "negative_deposit", "negative_withdraw")
NOTE = 500  # a multiple of every usual note size


def play_game(game: Game) -> None:
    if game.is_asking("action", "create"):
        game.ask_input("action", ["create"], criterion="balance")
        game.ask_continue(criterion="exit", go_on=True)
    # A program may allow one action in a run, so the opening balance is looked up only once.
    balance = game.remember_value("opening_balance", None)
    if balance is None:
        if game.is_asking("action", "balance") or game.read_value("balance") is None:
            game.ask_input("action", ["balance"], criterion="balance")
        balance = game.remember_value("opening_balance", game.read_value("balance"))
        game.expect_true(balance is not None, "No choice shows the balance.", criterion="balance")
        if balance is None or not game.remember_value("has_menu_loop", game.ask_continue(criterion="exit", go_on=True)):
            return
    has_menu_loop = game.remember_value("has_menu_loop", None)
    case = game.choose_case("case", CASES)
    if case == "deposit" or (balance < NOTE and has_menu_loop):
        balance = transact(game, "deposit", 2 * NOTE, balance + 2 * NOTE, "deposit")
    if not game.is_asking("action"):
        return
    if case == "deposit":
        transact(game, "deposit", NOTE, balance + NOTE, "deposit")
    elif case == "overdraft":
        transact(game, "withdraw", (balance // NOTE + 2) * NOTE, balance, "overdraft")
    elif case.startswith("negative"):
        transact(game, case.removeprefix("negative_"), -NOTE // 5, balance, "negative")
    elif balance > 0:
        amounts = [amount for amount in (NOTE, NOTE // 5, 20, 1) if amount < balance and 2 * amount != balance]
        amount = amounts[0] if amounts and case == "withdraw" else balance
        transact(game, "withdraw", amount, balance - amount, "withdraw")


def transact(game: Game, action: str, amount: float, expected: float, criterion: str) -> float:
    """Make one transaction, check the balance wherever it can be seen, and return it."""
    game.ask_input("action", [action], criterion=action)
    is_valid = criterion == action
    if is_valid:
        game.ask_input("amount", [amount], criterion=criterion)
        if not expected and game.is_shown("reply", "limit"):
            return amount
    else:
        game.expect_rejection({"amount": amount}, criterion=criterion)
    balance = game.expect_value("balance", expected, criterion=criterion, is_required=False)
    if game.is_asking("amount") and not is_valid:  # it asks until the amount is valid
        return expected
    if game.has_ended() and game.is_shown("reply", "refusal"):
        game.expect_true(not is_valid, f"It refuses to {action} {amount:g}.", criterion=criterion)
    if game.ask_continue(criterion="exit", go_on=True) and game.is_asking("action", "balance"):
        game.ask_input("action", ["balance"], criterion="balance")
        balance = game.expect_value("balance", expected, criterion=criterion)
        game.ask_continue(criterion="exit", go_on=True)
    return balance
