"""Builds HTML and SVG as a tree, so that text cannot become markup."""

from xml.etree.ElementTree import Element, tostring

Content = Element | str

# ElementTree leaves "<" in an HTML attribute as it is. That is valid, but mail filters and older
# parsers take it for a tag, so this character, which no stored text has, stands in until the end.
_LESS_THAN = "\0"


def tag(selector: str, /, *children: Content, **attributes: str) -> Element:
    """Make an element. `p.note` is a paragraph of the class `note`, and `aria_x` is `aria-x`."""
    name, _, style = selector.partition(".")
    element = Element(name)
    for key, value in attributes.items():
        element.set(key.replace("_", "-"), value.replace("<", _LESS_THAN))
    if style:
        element.set("class", style)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def serialise(element: Element) -> str:
    """Return an element's markup."""
    return tostring(element, encoding="unicode", method="html").replace(_LESS_THAN, "&lt;")
