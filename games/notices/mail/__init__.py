"""The outbox. `triggers` queues a mail, `timing` decides when it may go, and `sending` sends it."""
