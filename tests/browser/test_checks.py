import pytest

from tests.support.pages import check_page


def test_the_check_of_a_page_finds_serious_faults_and_passes_over_mild_ones(chromium):
    page = chromium.new_page()
    start = "<!doctype html><html lang=en><title>Faults</title>"
    page.set_content(f"{start}<h3></h3>")
    check_page(page, "mild")
    for rule, markup in {
        "button-name": "<button></button>",
        "color-contrast": "<p style='color: #ddd'>Pale",
    }.items():
        page.set_content(start + markup)
        with pytest.raises(AssertionError, match=rule):
            check_page(page, rule)
