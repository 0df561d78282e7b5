"""What a player should hear of, and when: frames for open pages, and mail."""
