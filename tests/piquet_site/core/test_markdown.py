import pytest

from piquet_site.core.markdown import markdown, plain_text


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("**Tea** at *eight*", "<strong>Tea</strong> at <em>eight</em>"),
        ("Crown Inn\nHigh Street", "Crown Inn<br>"),
        ("- cards\n- pencils", "<li>pencils</li>"),
        ("See https://example.org/map", '<a href="https://example.org/map">'),
        ("ann@example.org", 'href="mailto:ann@example.org"'),
        ("# Fees", "<p><strong>Fees</strong></p>"),
    ],
)
def test_the_subset_is_drawn(typed, drawn):
    assert drawn in markdown(typed)


@pytest.mark.parametrize(
    "typed", ["<script>x</script>", "<img src=x>", "![x](/x.png)", "[x](javascript:x)", '[x](/ "\\"><img>")']
)
def test_the_rest_stays_text(typed):
    assert not any(part in markdown(typed) for part in ("<script", "<img", 'href="javascript'))


def test_nothing_is_drawn_for_no_text():
    assert markdown(" \n") == ""


def test_a_notice_has_the_words_and_addresses_without_the_marks():
    typed = "# Tea\n**Bring**\n1. [a map](https://example.org/map)\n2. example.org & 2 * 3"

    assert plain_text(typed) == "Tea\n\nBring\n\n1. a map (https://example.org/map)\n\n2. example.org & 2 * 3"
