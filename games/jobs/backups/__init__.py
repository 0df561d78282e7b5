"""The backups that the site makes by itself. docs/backups.md says when, and how long they are kept."""
