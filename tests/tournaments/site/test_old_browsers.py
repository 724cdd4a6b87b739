"""The stylesheet and the scripts work in Safari 15.0 and Chrome 90, so they use nothing that came later."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
STATIC = ROOT / "tournaments/site/static"
LATER_CSS = r"""
    @(layer|container|scope|property|starting-style)\b | @media[^{]*[<>] | :has\( | :user-(in)?valid | :modal
    | :nth-(last-)?child\([^)]*\bof\b | \d([dsl]v[hwib]|cq[whib]|r?lh)\b | \bsubgrid\b
    | \b(color-mix|light-dark|oklch|oklab|round)\( | overflow(-[xy])?:\s*clip | overflow-wrap:\s*anywhere
    | [{;]\s*(translate|rotate|scale|container(-type)?|text-wrap|field-sizing|appearance|contain|mask):
"""
# The last line is about classes: before version 16, Safari can misread a field whose value is in parentheses.
LATER_SCRIPT = r"""
    AbortSignal\.(any|timeout)\( | \.requestSubmit\( | new\ FormData\([^()]*, | \bsubmitter\b
    | \b(structuredClone|randomUUID|BroadcastChannel|requestIdleCallback)\b | navigator\.locks
    | \.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|hasOwn|groupBy|withResolvers|fromAsync)\(
    | \.(showModal|showPopover|showPicker|checkVisibility|throwIfAborted|union|intersection|difference)\(
    | URL\.(parse|canParse)\( | \(\?<[=!] | \bstatic\ \{ | :has\( | style\.(translate|rotate|scale)\b | \.inert\b
    | \n\ \ (static\ )?\#?\w+\ =\ \( | \#\w+\ in\b
"""
LATER_HTML = r"<(dialog|search)\b | \s(popover|inert)[\s=>]"
HAS_BLOCK = re.compile(r"@supports selector\(:has\(\*\)\) \{(.*?)\n\}", re.S)
DECORATION = {"background", "color", "cursor", "text-decoration"}


def found(pattern, text):
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", text, flags=re.S)
    return [match[0] for match in re.finditer(pattern, code, re.X)]


def stylesheet():
    return re.sub(r"/\*.*?\*/", "", (STATIC / "arpad.css").read_text("utf-8"), flags=re.S)


def test_the_stylesheet_needs_nothing_later():
    assert found(LATER_CSS, HAS_BLOCK.sub("", stylesheet())) == []


def test_rules_are_not_nested():
    assert re.findall(r"(?m)^\s*[^@\s][^{}\n]*\{[^{}]*\{", stylesheet()) == []


def test_has_only_decorates():
    declared = re.findall(r"([\w-]+): [^;{}]*;", "".join(HAS_BLOCK.findall(stylesheet())))
    assert declared
    assert set(declared) <= DECORATION


@pytest.mark.parametrize("script", sorted(STATIC.glob("*.js")), ids=lambda path: path.name)
def test_a_script_needs_nothing_later(script):
    assert found(LATER_SCRIPT, script.read_text("utf-8")) == []


def test_the_templates_need_nothing_later():
    assert [each for path in ROOT.glob("templates/**/*.html") for each in found(LATER_HTML, path.read_text())] == []
