from django.core.management.base import CommandError


class BackupError(CommandError):
    """Its message names the cause, for the host to read."""


class NoPgDump(BackupError):
    """This machine has no pg_dump that can read the server."""
