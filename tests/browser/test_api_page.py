from playwright.sync_api import expect


def test_the_openapi_page_lists_the_routes_and_loads_nothing_from_elsewhere(visit, site):
    page = visit(None)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    expect(page.get_by_text("Send Action")).to_be_visible()
    assert [url for url in requested if not url.startswith((site.url, "data:"))] == []
