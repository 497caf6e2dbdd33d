"""Works the workshop's editor by clicks and typing, as a player does."""

import re

import pypdfium2 as pdfium
from playwright.sync_api import expect

from startable.engine import packs
from startable.engine.content_versions import content_digest
from startable.engine.registry import find_title

SLOW = 180_000
"""Milliseconds for what plays whole games."""


class Workshop:
    """`page` shows /workshop. A new draft is started there, from the game or from a pack's file."""

    def __init__(self, page, game_id, file=None):
        self.page, self.title = page, find_title(game_id)
        if file:
            page.get_by_label("Choose a file").set_input_files(file)
        else:
            page.locator(f"#{game_id}").get_by_role("button", name="Start from the game").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Your pack for")
        self.form, self.preview = page.locator("#form"), page.locator("#preview")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).locator("visible=true").last.click()

    def add(self, button, name, within=None):
        """Presses a button such as "Add a character", and names what it adds."""
        self.press(button, within or self.form)
        self.page.locator("#naming").get_by_label("Name").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#editor :is(h1, summary b)").filter(has_text=name).first).to_be_visible()
        self.settled()

    def open(self, name):
        """Finds a piece in the list."""
        if self.page.locator("#show-contents").is_visible():
            self.page.locator("#show-contents").click()
        self.page.get_by_label("Find a piece").fill(name)
        self.page.locator("#contents .sections").get_by_role("link", name=name).first.click()
        expect(self.page.get_by_role("heading", level=1)).to_have_text(name)
        self.settled()

    def at(self, key):
        """The field or entry with that dotted key, with its label, help and mistakes."""
        return self.page.locator(f'#form [data-key="{key}"]')

    def field(self, label, within=None):
        return (within or self.form).get_by_label(label, exact=True).first

    def fill(self, values, within=None):
        """By label: text or a number is typed or chosen, and a boolean is ticked."""
        for label, value in values.items():
            field = self.field(label, within)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.matches('select')"):
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def pick(self, label, *tokens, within=None):
        """Makes a row of dice, symbols or choices exactly these."""
        picker = self.field(label, within)
        chosen = picker.locator(".chosen button")
        for _ in range(chosen.count()):
            chosen.first.click()
        expect(chosen).to_have_count(0)
        self.press(f"Add to {label}", picker)
        for token in tokens:
            self.press(f"Add {token}", picker)
        self.press(f"Done with {label}", picker)

    def choose_picture(self, data, name="photo.png"):
        with self.page.expect_file_chooser() as chooser:
            self.form.get_by_role("button", name=re.compile("(Choose a|Change the) picture")).first.click()
        chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})

    def settled(self):
        """Waits until the draft is saved, and the preview and the mistakes are about it."""
        expect(self.page.locator("#saved")).to_have_text("Saved")
        expect(self.page.locator("body[data-checking]")).to_have_count(0)

    def assert_sound(self):
        self.settled()
        assert self.page.locator("#mistake-list li").all_text_contents() == []

    def choose(self, values):
        """Sets some of the choices for playing, comparing and printing."""
        self.page.locator("#show-choices").click()
        for label, value in values.items():
            self.page.locator("#choices").get_by_role("combobox", name=label).select_option(label=value)
        self.press("Close")

    def play(self):
        self.press("Play")
        self.page.wait_for_url("**/tables/*", timeout=SLOW)
        expect(self.page.locator("#open-settings")).to_be_enabled()

    def let_bots_finish(self, bot="random"):
        """At the table, hands every seat to that bot at instant pace, and waits for the end."""
        page, settings = self.page, self.page.locator("#settings")
        page.locator("#open-settings").click()
        for chooser in settings.locator("[data-bot-of]").all()[::-1]:
            chooser.select_option(bot)
        settings.get_by_role("button", name="instant").click()
        settings.get_by_role("button", name="Let a bot play").click()
        expect(page.get_by_role("button", name=re.compile("Rematch|Play again")).first).to_be_visible(timeout=SLOW)

    def back(self):
        self.page.go_back()
        self.settled()

    def compare(self):
        """The text of the findings. The request is cut down to two deals for each question, to save minutes."""
        self.page.route("**/runs", lambda route: route.continue_(post_data=route.request.post_data_json | {"games": 2}))
        self.press("Compare")
        dialog = self.page.locator("#comparison")
        expect(dialog.get_by_role("link", name="Read the report")).to_be_visible(timeout=SLOW)
        text = dialog.inner_text()
        self.press("Close", dialog)
        return text

    def _saved_file(self, button):
        with self.page.expect_download(timeout=SLOW) as download:
            self.press(button)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def print(self):
        """The text of each page."""
        return [
            " ".join(page.get_textpage().get_text_range().split())
            for page in pdfium.PdfDocument(self._saved_file("Print")[1])
        ]

    def download(self):
        """The downloaded pack, applied to the built-in content."""
        return packs.apply_packs(self.title, [packs.read_upload([self._saved_file("Download")])])

    def digest_at_table(self):
        """That of the content at the table that the page shows, to compare with a download's."""
        table = self.page.url.rpartition("/")[2]
        record = self.page.request.get(f"/api/tables/{table}/record").json()
        return content_digest(packs.content_from(self.title, record["content"]))
