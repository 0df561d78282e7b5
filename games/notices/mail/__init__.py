"""The outbox of mail. `timing` decides when a mail may go, and `sending` sends it."""
