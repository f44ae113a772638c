import pytest

from tests.features.playtests.page.browser import Phone


@pytest.fixture(scope="module")
def _browser():
    phone = Phone()
    yield phone
    phone.driver.quit()


@pytest.fixture
def phone(_browser):
    yield _browser
    _browser.run("try { localStorage.clear(); sessionStorage.clear(); } catch {}")
    assert _browser.errors() == []
