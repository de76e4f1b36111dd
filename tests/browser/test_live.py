"""Live scoring in the browser app."""

from browsing import phone
from built_site import SITE, needs_site
from filming import TOTALS, filming
from playwright.sync_api import expect

from browser.driving import hosting

pytestmark = needs_site


def test_a_sweep_gives_the_ranking_and_sends_nothing(tmp_path):
    with (
        hosting(SITE) as host,
        filming(tmp_path) as browser,
        phone(browser, permissions=["camera"]) as tab,
    ):
        methods = set()
        tab.context.on("request", lambda request: methods.add(request.method))
        tab.goto(f"{host.address}#live")
        right = [str(total) for total in sorted(TOTALS)[::-1]]
        expect(tab.locator(".ranking .total")).to_have_text(right, timeout=240_000)
        assert methods == {"GET"}
