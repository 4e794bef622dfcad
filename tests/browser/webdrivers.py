"""Browsers that Playwright cannot drive: the system's WebKit, and a released Firefox."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driving import PHONE

PATIENCE = 90


def firefox(program, driver):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", "class.test")
    # So that it asks nothing of Mozilla's servers.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def webkit(driver):
    """It has no headless mode, so it gets a screen that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            environment = os.environ | display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


class Visitor:
    """A student in one of those browsers."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        browser.set_window_size(PHONE["width"], PHONE["height"] + 150)

    def until(self, condition, what):
        wait = WebDriverWait(self.browser, PATIENCE, 0.2, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"{self.browser.name} never had {what}")

    def find(self, xpath):
        def shown():
            found = self.browser.find_elements(By.XPATH, xpath)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(shown, xpath)

    def open(self, path):
        self.browser.get(self.url + path)

    def sees(self, text):
        read = "return document.body.innerText"
        self.until(lambda: text in self.browser.execute_script(read), text)

    def press(self, text):
        named = f'//*[self::button or self::label or self::a][contains(., "{text}")]'
        self.until(lambda: self.find(named).click() or True, text)

    def type(self, label, text):
        self.find(f'//input[@aria-label="{label}" or parent::label[.="{label}"]]').send_keys(text)

    def style(self, selector, name):
        read = "return getComputedStyle(document.querySelector(arguments[0]))[arguments[1]]"
        return self.browser.execute_script(read, selector, name)

    def screenshot(self, name):
        if folder := os.environ.get("TURING_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}-{self.browser.name}.png")
