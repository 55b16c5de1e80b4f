"""The safe subset of Markdown in which organisers describe and announce things. Every page has the filter."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

# No HTML or pictures. The library refuses links that run scripts. A line break is kept, as in a message.
_parser = MarkdownIt("zero", {"breaks": True, "linkify": True}).enable(
    [
        "autolink",
        "backticks",
        "blockquote",
        "emphasis",
        "escape",
        "heading",
        "link",
        "linkify",
        "list",
        "newline",
    ]
)
# A heading is drawn as a bold line, so that typed text cannot upset the outline of the page that holds it.
_parser.add_render_rule("heading_open", lambda *token: "<p><strong>")
_parser.add_render_rule("heading_close", lambda *token: "</strong></p>\n")


@register.filter
def markdown(text: str) -> SafeString:
    """Draw typed text as a `div.prose`, or as nothing if it is empty."""
    html = _parser.render(str(text or ""))
    return format_html('<div class="prose">{}</div>', mark_safe(html)) if html else SafeString()


def plain_text(text: str) -> str:
    """Give the same words without their marks, for a notice or a mail. A link's address follows its words."""
    words, address = "", ""
    for block in _parser.parse(text):
        if block.type == "list_item_open":
            words += f"{block.info}{block.markup} "
        for token in block.children or ():
            if token.type == "link_open":
                address = "" if token.info == "auto" else f" ({token.attrs['href']})"
            words += {"link_close": address, "softbreak": "\n", "hardbreak": "\n"}.get(
                token.type, token.content
            )
        if block.type == "inline":
            words += "\n\n"
    return words.strip()
