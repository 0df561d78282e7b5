from itertools import product

from django.test import RequestFactory

from accounts.models import User
from config.plumbing.paging import Chained
from games.views import common


def lists_of(*sizes):
    users = User.objects.bulk_create(
        User(username=f"{part}-{number}") for part, size in enumerate(sizes) for number in range(size)
    )
    return users, [User.objects.filter(username__startswith=part).order_by("pk") for part in range(len(sizes))]


def test_chained_lists_are_sliced_as_one(db):
    users, parts = lists_of(3, 0, 2, 2)
    for start, length in product(range(9), range(1, 5)):
        assert Chained(*parts)[start : start + length] == users[start : start + length]


def test_only_the_nearer_pages_are_counted_and_every_row_can_still_be_reached(db, monkeypatch):
    monkeypatch.setattr(common, "ROWS_A_PAGE", 2)
    monkeypatch.setattr(common, "PAGES_COUNTED", 1)
    (users, parts), pages = lists_of(3, 10), []
    while not pages or pages[-1].has_next():
        pages.append(common.page_of(RequestFactory().get("/", {"page": len(pages) + 1}), *parts))
    assert [row for page in pages for row in page] == users
    assert (pages[0].is_uncounted, pages[-1].is_uncounted) == (True, False)
