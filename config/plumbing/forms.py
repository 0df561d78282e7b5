from typing import Any

from django import forms
from django.utils.text import normalize_newlines


class LinesField(forms.CharField):
    """Normalises line breaks, because a browser counts each as one character for `maxlength` and then sends two."""

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and normalize_newlines(text)
