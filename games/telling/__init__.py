"""Words and pictures for what the engine knows, each worded or drawn once."""

from typing import TYPE_CHECKING

# A string that may be translated only when it is read.
if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    Text = _StrOrPromise
else:
    Text = str
