from django.db import models
from django.utils import timezone

LONGEST_PAGE = 20_000
LONGEST_BANNER = 300


class SiteText(models.Model):
    """One row: what the site's owner says to its players. The pages and the banner are in Markdown."""

    about = models.TextField(blank=True)
    privacy = models.TextField(blank=True)
    conduct = models.TextField(blank=True)
    contact = models.EmailField(blank=True)
    banner = models.CharField(max_length=LONGEST_BANNER, blank=True)
    banner_from = models.DateTimeField(null=True)
    banner_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return "The site's pages"

    @classmethod
    def load(cls) -> "SiteText":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def contact_address(cls) -> str:
        return cls.objects.values_list("contact", flat=True).first() or ""

    @classmethod
    def banner_now(cls) -> str:
        now = timezone.now()
        shown = cls.objects.filter(banner_from__lte=now, banner_until__gt=now)
        return shown.values_list("banner", flat=True).first() or ""
