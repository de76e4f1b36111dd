"""The table page as its tests use it, with the server or as the browser app."""

import math
import time

from playwright.sync_api import expect

_DOUBLE_TAP_SECONDS = 0.45
_DOUBLE_TAP_PIXELS = 40


class TablePage:
    def __init__(self, tab):
        self.tab = tab
        self.winner = tab.locator(".winner h2")
        self.question = tab.locator(".question")
        self.last_change = tab.locator("footer [role=status]")
        self.alerts = tab.get_by_role("alert")
        self._last_tap = (-math.inf, (0, 0))

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.tab.get_by_role("link", name=name)

    def tap(self, target, times=1):
        """A button's name, or a locator. A person takes a moment between two taps at one spot."""
        target = self.button(target) if isinstance(target, str) else target
        target.evaluate("target => target.scrollIntoView({ block: 'nearest' })")
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        when, where = self._last_tap
        if math.dist(spot, where) < _DOUBLE_TAP_PIXELS:
            time.sleep(max(0, when + _DOUBLE_TAP_SECONDS - time.monotonic()))
        if times == 1:
            target.tap()
        else:
            self._tap_quickly(spot, times)
        self._last_tap = time.monotonic(), spot

    def _tap_quickly(self, spot, times):
        """Stamped 0.2 s apart, and each after the redraw, however slow the machine is."""
        session, start = self.tab.context.new_cdp_session(self.tab), time.time()
        for n in range(times):
            for kind in ("mousePressed", "mouseReleased"):
                where = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1}
                event = {"type": kind, "timestamp": start + 0.2 * n, **where}
                session.send("Input.dispatchMouseEvent", event)
            self.settle()

    def settle(self):
        expect(self.tab.locator("footer")).to_have_attribute("aria-busy", "false")

    def choose(self, photo, button=None):
        """Hands a photo over, and does not wait for it to be read."""
        expect(self.tab.locator("main")).to_be_visible()
        if button is None:
            self.tab.set_input_files("#photo", photo)
            return
        with self.tab.expect_file_chooser() as chooser:
            self.tap(button)
        chooser.value.set_files(photo)

    def add(self, photo, sheets):
        """`sheets` is how many the game has afterwards."""
        self.choose(photo)
        expect(self.tab.locator(".ranking li")).to_have_count(sheets, timeout=120_000)

    def name(self, *players):
        """Names the sheets in their order: with a tap if the player is known, else by typing."""
        for player in players:
            naming = self.tab.locator(".naming")
            expect(naming).to_be_visible()
            if (known := naming.get_by_role("button", name=player, exact=True)).count():
                self.tap(known)
            else:
                naming.get_by_role("textbox").press_sequentially(f"{player}\n")
            expect(self.tab.locator(".ranking").get_by_text(player, exact=True)).to_be_visible()

    def open_sheet(self, name):
        self.tap(self.tab.locator(".ranking a", has_text=name))
        expect(self.tab.locator("#boxes")).to_be_visible()

    def set_rule(self, label, value):
        if not self.tab.locator(".rules[open]").count():
            self.tap(self.tab.locator(".rules summary"))
        self.tab.locator(".rules").get_by_label(label).select_option(value)

    def expect_ranking(self, *entries):
        """Each entry is a name and a total."""
        cells = self.tab.locator(".ranking :is(.name, .total)")
        expect(cells).to_have_text([str(cell) for entry in entries for cell in entry])

    def download(self, button):
        with self.tab.expect_download() as download:
            self.tap(button)
        return download.value.path()
