"""A teacher sets homework, a student does it on a phone, and the teacher marks it."""

import re
import time

import pytest
from playwright.sync_api import expect

from book.worksheets import marking, sheets
from tests.browser.cards import FITS_THE_WIDTH
from tests.test_homework import boxes, message, right


def test_homework_from_end_to_end(visit, site):
    teacher = visit()
    teacher.goto(f"{site}/book/homework.html")
    teacher.get_by_label("Class number").fill("7")
    teacher.get_by_label("Class size").fill("12")
    teacher.get_by_role("button", name="Make the homework").click()
    link = teacher.get_by_label("One link for everyone")
    expect(link).to_have_value(f"{site}/book/homework.html#chapter=crash&class=7&size=12")
    expect(teacher.get_by_text("opens only on this computer")).to_be_visible()
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Sheets to print").click()
    expect(opened.value.locator(".sheet")).to_have_count(12)
    assert len(re.findall(rb"/Type\s*/Page\b", opened.value.pdf(format="A4"))) == 12
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Download the key").click()
    sheet = sheets.class_set("crash", 12, 7)[-1]
    assert sheet[0].question in download.value.path().read_text("utf-8")

    phone = visit(width=360)
    phone.goto(link.input_value())
    phone.get_by_label("Your roll number").fill("12")
    phone.keyboard.press("Enter")
    expect(phone.locator("article")).to_contain_text(sheet[0].question)
    assert phone.url == link.input_value()
    phone.get_by_label("Your name").fill("<i>Twelve</i>")
    fields = phone.locator("[name=answer]").all()
    for field, box in zip(fields, boxes("crash", 12), strict=True):
        (field.select_option if isinstance(box.value, bool) else field.fill)(right(box))
    fields[0].fill("2/3")
    phone.reload()
    phone.get_by_role("button", name="Roll 12: <i>Twelve</i>").click()
    expect(fields[0]).to_have_value("2/3")
    phone.get_by_role("button", name="Hand in").click()
    text = phone.get_by_label("Send all of this")
    expect(text).to_have_value(re.compile("HW-crash-7-12-"))
    assert phone.evaluate(FITS_THE_WIDTH)

    teacher.get_by_label("paste the class").fill(f"[1/2/27, 9:15] Hi: {text.input_value()}")
    teacher.reload()
    marks = teacher.locator(".gm-marks")
    expect(marks).to_contain_text("<i>Twelve</i>6 of 7")
    expect(marks).to_contain_text("Missing: 1, 2, 3")


def opened(page, address):
    page.goto(address)
    expect(page.locator(".gm-sheet li").first).to_be_visible()
    return page.locator("[name=answer]")


def test_a_shared_phone_and_a_second_tab_lose_nothing(visit, site):
    link = f"{site}/book/homework.html#chapter=crash&class=7&size=5"
    older = visit(width=360)
    newer = older.context.new_page()
    older.add_init_script(
        "addEventListener('storage', e => e.stopImmediatePropagation())"
    )  # asleep
    first, second = (opened(page, f"{link}&student=2") for page in (older, newer))
    second.nth(1).fill("newer")
    first.nth(0).fill("older")
    older.get_by_role("button", name="Hand in").click()
    expect(text := older.get_by_label("Send all of this")).to_have_value(re.compile("END"))
    work = marking.mark("crash", 5, 7, text.input_value()).students[2]
    assert work.answers[:2] == ["older", "newer"] and abs(work.time - time.time()) < 300
    expect(second.nth(0)).to_have_value("older")

    newer.goto(link)
    expect(second.first).to_be_hidden()
    roll = newer.get_by_label("Your roll number")
    expect(roll).to_have_value("")
    roll.fill("45")
    roll.press("Enter")
    expect(newer.locator(".gm-who")).to_contain_text("from 1 to 5")
    roll.fill("3")
    roll.press("Enter")
    expect(second.first).to_be_visible()
    expect(second.first).to_have_value("")


def test_each_class_has_an_inbox_that_no_tab_erases(visit, site):
    older = visit()
    older.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
    newer = older.context.new_page()
    for page in (older, newer):
        page.goto(f"{site}/book/homework.html")
        page.get_by_label("Class number").fill("7")

    def paste(page, text, count):
        page.get_by_label("paste the class").fill(text)
        expect(page.locator(".gm-marks")).to_contain_text(f"Marked: {count} of")
        expect(page.get_by_label("paste the class")).to_have_value("")

    paste(newer, message(1), 1)
    paste(older, message(2), 2)
    older.get_by_label("Class number").fill("8")
    paste(older, message(5, seed=8), 1)
    paste(newer, message(3) + message(4), 4)
    for action, count in [("Undo the last paste", 2), ("Redo", 4)]:
        newer.get_by_role("button", name=action).click()
        expect(newer.locator(".gm-marks")).to_contain_text(f"Marked: {count} of")
    older.reload()
    older.get_by_label("Class number").fill("7")
    expect(older.locator(".gm-marks")).to_contain_text("Marked: 4 of")


def test_copy_works_on_plain_http(visit, site):
    page = visit(permissions=["clipboard-read"])
    page.add_init_script("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.goto(f"{site}/book/homework.html")
    page.get_by_role("button", name="Make the homework").click()
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("real.readText()").endswith("class=1&size=30")


def test_a_classs_size_never_changes_by_itself(visit, site):
    page = visit()
    page.goto(f"{site}/book/homework.html")
    number, size, marks = (page.locator(x) for x in ("[name=class]", "[name=size]", ".gm-marks"))

    def retype(box, text):
        box.fill("")
        box.press_sequentially(text)

    retype(size, "5")
    page.get_by_label("paste the class").fill(message(5, seed=1))
    expect(marks).to_contain_text("Marked: 1 of 5")
    retype(size, "40")  # for the next class, and by way of 4
    expect(page.locator(".gm-mark")).to_contain_text("for a class of 5")
    expect(marks).to_contain_text("Marked: 1 of 5")
    retype(number, "11")  # by way of class 1
    expect(size).to_have_value("40")
    page.get_by_label("paste the class").fill(message(33, seed=11))
    expect(marks).to_contain_text("Marked: 1 of 40")

    page.locator("[name=chapter]").select_option("test")
    retype(size, "3")
    page.get_by_role("button", name="Make the test").click()
    expect(page.get_by_text("Key to print")).to_be_visible()
    page.reload()
    expect(size).to_have_value("3")
    page.locator("[name=chapter]").select_option("hanabi")
    expect(size).to_have_value("40")
    page.locator("[name=chapter]").select_option("crash")
    for typed, count in [("1", 5), ("११", 40)]:
        retype(number, typed)
        expect(marks).to_contain_text(f"Marked: 1 of {count}")


def test_a_class_kept_under_devanagari_digits_joins_its_own(visit, site):
    page = visit()
    page.goto(f"{site}/book/help.html")
    key = "gamemath:/under/a-path/book/homework.html:homework.inbox.crash."
    stored = {key + "7": [message(1)], key + "७": [message(2)]}
    page.evaluate(
        """all => Object.entries(all).forEach(([key, pastes]) =>
            localStorage.setItem(key, JSON.stringify({ pastes, undone: [], size: "4" })))""",
        stored,
    )
    page.goto(f"{site}/book/homework.html")
    page.get_by_label("Class number").fill("7")
    expect(page.locator(".gm-marks")).to_contain_text("Marked: 2 of 4")


def test_a_student_hears_what_cannot_be_read_and_the_link_asks_again_who_is_there(visit, site):
    page, link = visit(width=360), f"{site}/book/homework.html#chapter=crash&class=7&size=5"
    page.goto(link)
    page.get_by_label("Your roll number").fill("2")
    page.keyboard.press("Enter")
    box = page.locator("[name=answer]").first
    for typed, said in [("about half", "“about half” cannot be read"), ("1÷3", "")]:
        box.fill(typed)
        box.blur()
        expect(box).to_have_attribute("aria-invalid", "true" if said else "false")
        expect(page.locator(".gm-unread")).to_contain_text(said)
    page.evaluate(
        "link => Object.assign(document.createElement('a'), { href: link }).click()", link
    )
    expect(box).to_be_hidden()
    expect(page.get_by_label("Your roll number")).to_have_value("")


SAFARI = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/17.4 Safari/605.1.15"


@pytest.mark.parametrize("agent", [SAFARI, "Mozilla/5.0 (Linux; Android 13; wv) Instagram 300.0"])
def test_the_marks_promise_no_more_than_the_browser_keeps(agent, visit, site):
    page = visit(user_agent=agent)
    page.add_init_script("navigator.storage.persist = () => (self.wasAsked = true)")
    page.goto(f"{site}/book/homework.html")
    page.get_by_label("paste the class").fill(message(1, seed=1))
    page.get_by_role("button", name="Download the marks").click()
    assert page.evaluate("wasAsked")
    assert page.get_by_text("Safari deletes them").is_visible() == (agent == SAFARI)
    assert page.get_by_text("Open this page in your browser").is_visible() == (agent != SAFARI)
