"""Work an explainer as a reader does."""

from book.tools.browser import settle

# A section cuts off what is too wide for it, so the page's own width would not show that.
FITS_THE_WIDTH = """[...document.querySelectorAll("html, article > section > section")]
    .every((part) => part.scrollWidth <= part.clientWidth)"""


class Card:
    def __init__(self, page, name):
        self.page, self.element = page, page.locator(f"[data-explainer={name}]")

    def reach(self, locator):
        """Open whatever is folded over something."""
        locator.wait_for(state="attached")
        while (folds := locator.locator("xpath=ancestor::details[not(@open)]")).count():
            folds.first.locator("> summary").click()
        return locator

    def field(self, name):
        return self.element.locator(f"[name='{name}']")

    def handle(self, name):
        return self.reach(self.element.locator(f".gm-slider:has([name='{name}']) [type=range]"))

    def wait_for(self, **figures):
        self.page.wait_for_function(
            """([card, figures]) => !("stale" in card.dataset) && Object.entries(figures).every(
                ([key, value]) => Math.abs(
                    card.querySelector(`[data-figure=${key}]`).dataset.value - value) < 1e-9)""",
            arg=[self.element.element_handle(), figures],
        )

    def edit(self, change, wait=True):
        editor = self.element.get_by_label("The explainer's code")
        if not editor.is_visible():
            self.press("Code")
            self.press("Edit the code")
        self.source = getattr(self, "source", None) or editor.input_value()
        editor.fill(change(self.source))
        self.press("Run", wait)

    @property
    def stale(self):
        return self.element.get_attribute("data-stale") is not None

    def type(self, wait=True, **typed):
        for name, text in typed.items():
            self.reach(self.field(f"{name}.0.0" if isinstance(text, list) else name))
            if isinstance(text, list):
                # The first by hand and the rest at once, to save time.
                self.element.evaluate(
                    """(card, [name, reels]) => reels.forEach((reel, r) => reel.forEach((w, s) =>
                        card.querySelector(`[name="${name}.${r}.${s}"]`).value =
                            r + s ? w : ""))""",
                    [name, text],
                )
                self.field(f"{name}.0.0").fill(text[0][0])
            elif self.field(name).evaluate("field => field.tagName") == "SELECT":
                self.field(name).select_option(text)
            else:
                self.field(name).fill(text)
        if wait:
            settle(self.page)

    def press(self, name, wait=True):
        buttons = self.element.get_by_role("button", name=name, exact=True)
        if not buttons.count():
            self.reach(self.element.locator("[data-action=picture]"))
        buttons.last.click()
        if wait:
            settle(self.page)

    @property
    def state(self):
        return self.element.get_attribute("data-state")

    @property
    def message(self):
        return self.element.locator(".gm-status [role=status]").inner_text()

    @property
    def figures(self):
        pairs = self.element.locator("[data-figure]").evaluate_all(
            "all => all.map(f => [f.dataset.figure, f.dataset.value])"
        )
        return {key: float(value) if value else None for key, value in pairs}
