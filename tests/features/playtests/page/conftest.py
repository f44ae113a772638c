import pytest

from tests.features.playtests.page.browser import CHROMIUM, DRIVER, Phone


@pytest.fixture(scope="package")
def _browser():
    if not (CHROMIUM and DRIVER):
        pytest.skip("Chromium and its driver are not installed")
    phone = Phone()
    yield phone
    phone.driver.quit()


@pytest.fixture
def phone(_browser):
    yield _browser
    _browser.reset()
    assert _browser.errors() == []
