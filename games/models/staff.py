from django.db import models


class SentForm(models.Model):
    """An admin form that was carried out. It is stored with its act, so that the same form again does nothing."""

    digest = models.CharField(primary_key=True, max_length=64)
    led_to = models.TextField()

    def __str__(self) -> str:
        return f"Form {self.digest}"
