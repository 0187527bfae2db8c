import shutil

import pytest
from policy_support import DOCUMENT, REPLIES, Builder

from nesy_reason import Policy

NASTY = "<img src=x onerror=alert(1)></div><script>alert('$title')</script>"


def test_a_policy_with_no_document_shows_each_sentence_beside_its_rules():
    page = Policy(
        "Declarations:\nlate: Bool\nfee: Number\nRules:\n"
        "default not late ::: Payment counts as on time.\nfee = 5 when late ::: Late costs 5."
    ).review()
    for part in ("Late costs 5.", "fee = 5 when late", "no-rule-applies", "stands in for an input"):
        assert part in page


def test_the_page_in_a_real_browser(tmp_path):
    browsers = pytest.importorskip("playwright.sync_api")
    binary = shutil.which("chromium") or shutil.which("google-chrome")
    if binary is None:
        pytest.skip("no chromium on the PATH")
    replies = {"Parcel post": f"Left out:\n[1] {NASTY}"}
    replies["Postage"] = REPLIES["Postage"].replace("= 9", "= 19")
    text = DOCUMENT.replace("Welcome to our shop.", NASTY)
    policy = Policy.from_text(text, model=Builder(**replies), max_repairs=0)
    policy.program = policy.program.replace(" overrides heavy", "").replace("in kg", NASTY)
    policy.add_case({"tier": "basic", "weight": 1}, "find postage", id=NASTY)
    policy.review(tmp_path / "review.html")
    with browsers.sync_playwright() as driver:
        page, fetched = driver.chromium.launch(executable_path=binary).new_page(), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((tmp_path / "review.html").as_uri())
        assert (page.title(), page.locator("img, script").count()) == ("Review: Parcel post", 0)
        assert all(url.startswith(("file:", "data:")) for url in fetched)

        rows = page.locator("#passages .row:visible")
        gold = rows.filter(has_text="Gold members pay no postage.")
        for part in ("postage = 0 when tier == gold", "is “gold”", "edited by hand", "rules-clash"):
            browsers.expect(gold).to_contain_text(part)
        page.locator(".finding", has_text="foreign-number").get_by_role("link").click()
        browsers.expect(page.locator(":target")).to_contain_text("postage = 19")
        page.get_by_label("Left out").check()
        browsers.expect(rows).to_have_text([f"{NASTY}left out {NASTY}"])
        page.get_by_label("With findings").check()
        browsers.expect(rows).to_have_count(2)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
