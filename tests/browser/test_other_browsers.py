"""Firefox and WebKit: go live, move a slider and follow a link."""

import glob
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


def find(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed"
    )


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("-headless")
    # All but loopback goes to a proxy that is not there, so the browser calls nobody.
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", 9)
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find("MiniBrowser", *glob.glob("/usr/lib/*/webkit2gtk*/MiniBrowser"))
    options.add_argument("--automation")
    program, command = find("WebKitWebDriver"), [find("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=own)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_chapter_works(launch, host, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with launch() as driver:

        def shows(chance):
            figure = f'#explainer-cashout[data-state=live] [data-value="{chance}"]'
            WebDriverWait(driver, 90).until(lambda _: driver.find_elements("css selector", figure))

        driver.get(f"{host.book}/notebooks/crash.html")
        shows(0.4825)
        driver.find_element("css selector", "#explainer-cashout [type=range]").send_keys(Keys.END)
        shows(0.000193)
        driver.get(f"{host.book}/book/help.html")
        driver.get(f"{host.book}/notebooks/crash.html#explainer-cashout?target=12.5")
        shows(0.965 / 12.5)
        assert driver.find_elements("css selector", "#explainer-cashout .gm-plot svg path")
        driver.execute_script(
            """addEventListener("error", ({ message }) => (window.thrown = message));
            document.querySelector("#explainer-cashout [data-action=full]").click();
            dispatchEvent(new Event("beforeprint"))"""
        )
        assert driver.find_elements("css selector", "#explainer-split .gm-plot svg path")
        assert driver.execute_script("return window.thrown") is None
        assert sum("python-" in path for path in host.asked) == 1
