"""Paints the workshop's grid by pointer, as a player does."""

from playwright.sync_api import expect


class Painter:
    def __init__(self, shop):
        self.shop, self.page = shop, shop.page
        self.element = shop.preview.get_by_role("region", name="Painter")
        self.board = self.element.get_by_role("application")
        self.status = self.element.locator(".painter-status")
        self.marked = self.element.locator(".painter-wrong")

    def press(self, *names):
        """Layers, brushes and the other buttons."""
        for name in names:
            self.shop.press(name, self.element)
        self.settled()

    def middle(self, name):
        box = self.element.locator(f'[data-cell="{name}"] > path').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *names):
        """One stroke for each, without waiting for the one before."""
        for point in [self.middle(name) for name in names]:
            self.page.mouse.click(*point)
        self.settled()

    def drag(self, first, *onward):
        self.page.mouse.move(*self.middle(first))
        self.page.mouse.down()
        for name in onward:
            self.page.mouse.move(*self.middle(name))
        self.page.mouse.up()
        self.settled()

    def settled(self):
        expect(self.element).to_have_attribute("aria-busy", "false")
        self.shop.settled()
