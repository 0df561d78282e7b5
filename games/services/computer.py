"""The computer's turns, taken in the background."""


def take_due_turns() -> int:
    return 0
