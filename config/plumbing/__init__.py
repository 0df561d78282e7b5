"""What any Django site might need, and no library quite does. It imports nothing else of ours."""
