"""A server whose only language is the made-up one. TEST_LOCALE_FOLDER holds its catalogs."""

import os

from tests.support.server_settings import *  # noqa: F403

LANGUAGE_CODE = "en-xa"
LANGUAGES = [(LANGUAGE_CODE, "⟦⟧")]
LOCALE_PATHS = [os.environ["TEST_LOCALE_FOLDER"]]
