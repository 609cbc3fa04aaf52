"""A designer's sitting, in a real browser. It is one test, so that the browser starts only once."""

from contextlib import closing

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from support.browser import chromium
from support.projects import write_files
from support.watching import Watch, ask, until

CHAPTER = "content/djibouti/rules.md"
PROJECT = {
    "content/kit.toml": 'format = 1\ngames = ["djibouti", "tween"]\n',
    "content/rules.toml": "format = 1\n",
    "templates/theme.toml": "format = 1\n",
    "content/tween/rules.md": "## Goal\n\nHold on.\n",
}
MARKUP = "<img src=x onerror=alert(1)>"
MISTAKE = f'## Goal\n\n{{% include "{MARKUP}" %}}\n'
PARAGRAPHS = ("Many more words stand here. " * 30 + "\n\n") * 16
PAGES = """
return [...document.querySelectorAll("figure")].map((figure) => ({
  title: figure.querySelector("span").textContent,
  changed: figure.classList.contains("changed"),
  top: figure.getBoundingClientRect().top,
  picture: figure.querySelector("img")?.naturalWidth ? figure.querySelector("img").src : null,
}))
"""
# Notes each picture that is fetched, and each moment at which a page in view has lost its picture.
RECORD = """
window.record = {fetched: [], flashes: 0};
new PerformanceObserver((list) => record.fetched.push(
  ...list.getEntries().map(({name}) => name).filter((name) => name.includes("/pictures/")),
)).observe({type: "resource"});
new MutationObserver(() => {
  for (const sheet of document.querySelectorAll(".sheet")) {
    const {top, bottom} = sheet.getBoundingClientRect();
    if (top < innerHeight && bottom > 60 && !sheet.firstChild?.naturalWidth) record.flashes++;
  }
}).observe(document.querySelector("main"), {childList: true, subtree: true});
"""


class Tab:
    def __init__(self, browser, folder):
        self.browser, self.folder, self.run = browser, folder, browser.execute_script

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, state):
        until(lambda: self.find("#state").text == state)

    def pages(self):
        return self.run(PAGES)

    def page(self, title):
        return next(page for page in self.pages() if page["title"] == title)

    def scroll_to(self, title, down):
        self.run("scrollBy(0, arguments[0])", self.page(title)["top"] - down)

    def save(self, text, name=CHAPTER):
        """As editors do, so that watch never reads half a file."""
        write_files(self.folder, {".new": text})
        (self.folder / ".new").replace(self.folder / name)


def test_a_sitting(tmp_path):
    folder = write_files(tmp_path / "project", PROJECT | {CHAPTER: MISTAKE})
    options = "--no-odds", "--game", "djibouti", "--game", "tween"
    watch = Watch(folder, *options, "--only", "rulebook", "--only", "djibouti-cards")
    with chromium(tmp_path / "profile") as browser, closing(watch.start()):
        tab = Tab(browser, folder)
        browser.get(watch.address)
        the_first_build_fails_and_is_mended(tab)
        only_the_changed_page_is_replaced(tab)
        an_error_shows_over_the_pages_and_clears(tab)
        the_place_holds_as_pages_come_and_go_above(tab)
        a_key_leads_to_the_change(tab)
        warnings_show_as_text_in_a_narrow_window(tab)
        another_file_can_be_chosen_and_opened(tab, watch)
        faults = [each for each in browser.get_log("browser") if each["source"] != "network"]
        assert faults == [], "no script failed, and the security policy blocked nothing"
        the_page_outlasts_a_restart(tab, watch)


def the_first_build_fails_and_is_mended(tab):
    tab.wait_for("Failed")
    assert tab.find("#place").text == f"{CHAPTER}:3"
    assert tab.pages() == []
    tab.save("## Goal\n\nTurn a card.\n")
    tab.wait_for("Up to date")
    assert not tab.find("#error").is_displayed()


def only_the_changed_page_is_replaced(tab):
    tab.scroll_to("Tween", 250)
    until(lambda: all(page["picture"] for page in tab.pages()))
    before = tab.pages()
    tab.run(RECORD)
    tab.save("## Goal\n\nTurn two cards ★.\n")
    until(lambda: tab.run("return record.fetched"))
    until(lambda: tab.page("Djibouti")["picture"] != before[0]["picture"])
    tab.wait_for("Up to date")
    changed, *others = tab.pages()
    assert changed["changed"] and changed["top"] == before[0]["top"]
    assert others == before[1:] != []
    assert tab.run("return record") == {"fetched": [changed["picture"]], "flashes": 0}
    assert tab.find("#changes").text.split() == ["1", "changed", "p.", "1"]


def an_error_shows_over_the_pages_and_clears(tab):
    before = tab.pages()
    tab.save(MISTAKE)
    tab.wait_for("Failed")
    assert tab.find("#place").text == f"{CHAPTER}:3"
    assert MARKUP in tab.find("#problem").text
    assert tab.run(
        "const {x, y} = arguments[0].getBoundingClientRect();"
        "const [first, ...under] = document.elementsFromPoint(x + 40, y + 2);"
        "return first === arguments[0] && under.some((each) => each.tagName === 'IMG')",
        tab.find("#problem"),
    )
    assert tab.pages() == before
    tab.save("## Goal\n\nTurn two cards ★.\n")
    tab.wait_for("Up to date")
    assert not tab.find("#error").is_displayed()
    assert tab.pages() == before


def the_place_holds_as_pages_come_and_go_above(tab):
    tab.scroll_to("Tween", -120)
    count, top = len(tab.pages()), tab.page("Tween")["top"]
    for more in (PARAGRAPHS, ""):
        picture = tab.page("Tween")["picture"]
        tab.save(f"## Goal\n\nTurn a card.\n\n{more}")
        until(lambda old=picture: tab.page("Tween")["picture"] != old)  # it has a new number
        tab.wait_for("Up to date")
        assert (len(tab.pages()) > count) == bool(more)
        assert tab.page("Tween")["top"] == pytest.approx(top, abs=1)
    assert tab.run("return record.flashes") == 0


def a_key_leads_to_the_change(tab):
    for key, title in (("p", "Djibouti"), ("n", "Tween")):
        tab.browser.switch_to.active_element.send_keys(key)
        assert 0 < tab.page(title)["top"] < 100


def warnings_show_as_text_in_a_narrow_window(tab):
    size = {"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    tab.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    tab.save('format = 1\n[games]\n"<b>djibouti" = "#b8322f"\n', "templates/theme.toml")
    until(tab.find("#warnings").is_displayed)
    tab.find("#warnings summary").send_keys(" ")
    assert '"<b>djibouti"' in tab.find("#warnings li").text
    assert tab.run(
        "return [...document.querySelectorAll('header *, figure')]"
        ".every((each) => each.getBoundingClientRect().right <= document.body.clientWidth)"
    )


def another_file_can_be_chosen_and_opened(tab, watch):
    name = "components/djibouti-cards.pdf"
    Select(tab.find("#file")).select_by_value(name)
    until(lambda: "djibouti-cards" in (tab.pages()[0]["picture"] or ""))
    link = tab.find("#open").get_dom_attribute("href")
    assert ask(watch.address, link).body == (tab.folder / "output" / name).read_bytes()


def the_page_outlasts_a_restart(tab, watch):
    address = watch.address
    assert watch.interrupt() == 0 and "Traceback" not in watch.stderr
    tab.wait_for("Stopped")
    assert tab.find("#stopped").is_displayed() and tab.pages()[0]["picture"]
    tab.save(MISTAKE)
    assert watch.start().address == address
    tab.wait_for("Failed")
    assert not tab.find("#stopped").is_displayed()
    Select(tab.find("#file")).select_by_value("rulebook.pdf")
    until(lambda: any("rulebook" in (page["picture"] or "") for page in tab.pages()))
    assert tab.run("return Boolean(window.record)"), "the page was never reloaded"
