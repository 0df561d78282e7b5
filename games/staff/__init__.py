"""What staff may see and do. The pages for it are in `games.admin`."""
