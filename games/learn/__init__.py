"""What teaches the game. It runs the engine, and stores nothing."""
