"""Pages of long lists, at a cost that does not grow with the list."""

from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Chained(Generic[Row]):
    """Querysets one after another, each in an order that an index can give. It is all that a `Paginator` needs."""

    def __init__(self, *parts: QuerySet[Row], most: int | None = None) -> None:
        self.parts, self.most = parts, most

    def count(self) -> int:
        """It stops at `most` for each part."""
        return sum(part.order_by()[: self.most].count() for part in self.parts)

    def __getitem__(self, span: slice) -> list[Row]:
        rows, skipped, wanted = list[Row](), span.start or 0, span.stop - (span.start or 0)
        for part in self.parts:
            found = list(part[skipped : skipped + wanted - len(rows)]) if len(rows) < wanted else []
            rows += found
            skipped = skipped - part.count() if skipped and not found and part is not self.parts[-1] else 0
        return rows
