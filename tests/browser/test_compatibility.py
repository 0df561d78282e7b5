"""Nothing that is sent to a browser may need more than the oldest supported ones have."""

import pytest

from tests.support.compatibility import DATA, ROOT, features, lacking, oldest_browsers

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="MDN's compatibility data is not installed (it needs npm)")

# What may be used all the same, and why a browser can do without it.
HARMLESS = {
    "api.FileSystemHandle.requestPermission": "It is not used: a method of Notification has the same name.",
    "api.Navigator.share": "The button is hidden where it is lacking.",
    "api.Notification": "Push is offered only where it exists, and the settings page says why not.",
    "api.PushManager": "The same.",
    "api.ServiceWorkerRegistration.getNotifications": "Only a push calls it without looking first.",
    "api.ServiceWorkerRegistration.showNotification": "Only a push calls it.",
    "css.properties.-webkit-tap-highlight-color": "A browser that lacks it draws no highlight.",
    "css.properties.cursor": "A touch screen has no cursor.",
    "css.properties.font-family": "The next font in the list is used.",
    "css.properties.forced-color-adjust": "A browser that lacks it forces no colours.",
    "css.properties.hyphens": "The prefixed property stands beside it.",
    "css.properties.resize": "It only takes away a handle, which such a browser does not draw.",
    "css.properties.text-wrap": "A heading breaks at another word.",
    "css.properties.user-select": "The prefixed property stands beside it.",
    "html.elements.script.blocking": "Without it, the empty table is drawn for a moment before the board.",
    "html.global_attributes.autocapitalize": "It is for keyboards on a screen.",
    "html.global_attributes.autofocus": "The dialog's first control gets the focus.",
}


def test_the_oldest_browsers_have_all_that_the_site_uses():
    files = [path for folder in ("static", "templates") for path in (ROOT / folder).rglob("*")]
    files = [path for path in files if ".bundle" not in path.name]
    faults = [
        f"{path.relative_to(ROOT)}: {feature} is lacking in {', '.join(features()[feature])}"
        for path in sorted(files)
        if path.suffix in (".css", ".js", ".html", ".svg")
        for feature in sorted(lacking(path.read_text("utf-8"), path.suffix))
        if not feature.startswith(tuple(HARMLESS))
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("suffix", "text", "feature"),
    [
        (".css", "a { --ink: light-dark(#000, #fff) }", "light-dark"),
        (".css", "a { border: 1px solid color-mix(in srgb, red, blue) }", "color-mix"),
        (".css", "a { b { top: 0 } }", "nesting"),
        (".css", "@media (width >= 60rem) { a { top: 0 } }", "range_syntax"),
        (".css", "@starting-style { a { top: 0 } }", "starting-style"),
        (".css", "input:user-invalid { top: 0 }", "user-invalid"),
        (".css", "a { height: 2lh }", "lh"),
        (".css", "a { text-decoration: underline dotted }", "dotted"),
        (".css", "a { justify-content: safe center }", "safe"),
        (".css", 'a::before { content: "x" / "y" }', "alt_text"),
        (".html", '<nav {% if a > b %}id="x"{% endif %} popover>', "popover"),
        (".html", "<search>", "search"),
        (".js", "/(?<!a)b/.test(text);", "lookbehind_assertion"),
        (".js", "AbortSignal.any(signals);", "any_static"),
        (".js", "Object.groupBy(rows, side);", "groupBy"),
        (".js", "menu.showPopover();", "showPopover"),
        (".js", "requestIdleCallback(draw);", "requestIdleCallback"),
    ],
)
def test_the_check_finds_what_is_too_new(suffix, text, feature):
    assert feature in {path.rpartition(".")[2] for path in lacking(text, suffix)}


def test_the_readme_names_the_oldest_browsers():
    readme, oldest = (ROOT / "README.md").read_text("utf-8"), oldest_browsers()
    assert all(f"{name.title()} {oldest[name]}" in readme for name in ("safari", "chrome", "firefox"))
