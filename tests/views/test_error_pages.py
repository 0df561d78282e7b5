import pytest
from django.template.loader import render_to_string
from django.test import Client

from tests.support.pages import words_of


@pytest.mark.parametrize("status", [400, 403, 404, 429, 500, 503])
def test_an_error_page_needs_neither_a_request_nor_the_database(status):
    assert 'class="site-header"' in render_to_string(f"{status}.html")


def test_errors_are_answered_in_the_sites_words(db, client):
    answers = {
        (400, "made no sense"): client.get("/", headers={"host": "elsewhere.example"}),
        (403, "gone stale"): Client(enforce_csrf_checks=True).post("/accounts/login/"),
        (404, "Nobody is hiding here"): client.get("/nowhere/"),
    }
    for (status, words), response in answers.items():
        assert response.status_code == status and words in words_of(response)
