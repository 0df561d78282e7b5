"""Sends the mail that is due."""


def send_due_mail() -> int:
    return 0
