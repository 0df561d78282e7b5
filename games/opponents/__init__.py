"""The computer's turns on the server. The players themselves are in `games.bots`."""
