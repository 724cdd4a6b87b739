"""`python -m tests.catalogues update` brings every language's catalogue up to the source, and compiles it.

`python -m tests.catalogues check` lists whatever is missing, stale or broken in them.
"""

import ast
import gettext
import io
import re
import sys
from functools import cache
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.extract import extract_python
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

from hatch_build import compile_catalogues
from players.shared.languages import ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
# What the first arguments of each marking call are.
MARKERS = {
    **dict.fromkeys(("Message", "_", "gettext", "gettext_lazy", "gettext_noop"), ("text",)),
    **dict.fromkeys(("Counted", "ngettext", "ngettext_lazy"), ("text", "plural")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ("context", "text")),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ("context", "text", "plural")),
}
DATE_PATTERN = re.compile("[DFHMYijls]([ ,:]+[DFHMYijls])+")
DATE_NOTE = "A date, in the letters of Django's date filter."
# A template that is not written out in its call must be one that was, and has been stored or handed on.
WORDED_AGAIN = re.compile(r"template|\.action$|^(one|value|str\(label\))$")
COMMAND_LINE = re.compile("/commands/|site/(cli|environment|settings).py")  # which speaks only English
REFUSALS = ("Refused", "BadFile", "BadValue")
PLACEHOLDER = re.compile(r"%\(\w+\)[-+0-9.]*[a-z]|%%|%[sd]\b|%|\{\w*\}")
# Templates trust a translation, so a straight quotation mark in one would end an attribute.
MARKUP = re.compile(r'</?[a-z][^<>]*>|&\w+;|[<>"]')


def calls_in_code(source):
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in REFUSALS and call.args and isinstance(call.args[0], ast.Constant | ast.JoinedStr):
            raise SyntaxError(f"A refusal needs a Message: {ast.unparse(call)}")
        if name in MARKERS:
            arguments = call.args[: len(MARKERS[name])]
            if all(isinstance(argument, ast.Constant) for argument in arguments):
                yield name, [argument.value for argument in arguments]
            elif not WORDED_AGAIN.search(ast.unparse(arguments[0])):
                raise SyntaxError(f"A message must be one literal text: {ast.unparse(call)}")


def calls_in_template(source):
    # Django blanks out all but the marked texts. What remains reads as Python, once it is no longer indented.
    code = "\n".join(line.strip() for line in templatize(source).splitlines())
    for _line, name, arguments, _comments in extract_python(io.BytesIO(code.encode()), MARKERS, (), {}):
        yield name, [arguments] if isinstance(arguments, str) else arguments


def extract():
    """Every message in the source, with the files that hold it."""
    messages = Catalog()
    for folder, pattern, calls in (
        ("templates", "*.html", calls_in_template),
        *((app, "*.py", calls_in_code) for app in ("players", "ratings", "tournaments")),
    ):
        for path in sorted((ROOT / folder).rglob(pattern)):
            if COMMAND_LINE.search(path.relative_to(ROOT).as_posix()):
                continue
            for name, arguments in calls(path.read_text(encoding="utf-8")):
                parts = dict(zip(MARKERS[name], arguments, strict=False))
                text = (parts["text"], parts["plural"]) if "plural" in parts else parts["text"]
                if text and re.search(r"[^\W\d]", PLACEHOLDER.sub("", str(text))):
                    place = path.relative_to(ROOT).as_posix(), None
                    notes = [DATE_NOTE] if DATE_PATTERN.fullmatch(parts["text"]) else []
                    messages.add(text, context=parts.get("context"), locations=[place], auto_comments=notes)
    return messages


def path_of(language):
    return ROOT / "tournaments/site/locale" / to_locale(language) / "LC_MESSAGES/django.po"


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def djangos(language):
    """Django's own catalogue, whose rule for plurals ours must share."""
    path = Path(django.__file__).parent / "conf/locale" / to_locale(language) / "LC_MESSAGES/django.mo"
    with path.open("rb") as file:
        return read_mo(file)


def updated(language, messages):
    """The catalogue with exactly these messages, and the translations that it has for them."""
    if not (path := path_of(language)).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        header = (
            "Project-Id-Version: Arpad",
            "Report-Msgid-Bugs-To: ",
            "Last-Translator: machine-made",
            "Language-Team: none",
            f"Language: {to_locale(language)}",
            f"Plural-Forms: {djangos(language).plural_forms}",
        )
        lines = "".join(f'"{line}\\n"\n' for line in header)
        path.write_text(f'# Arpad. See docs/languages.md.\nmsgid ""\nmsgstr ""\n{lines}', encoding="utf-8")
    catalogue = read(path)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def write(language, catalogue):
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


@cache
def forms_for_one_alone(language):
    """Only such a form may leave the number out. Latvian's first form also serves 21, and the French one 0."""
    form = gettext.c2py(djangos(language).plural_expr)
    return {form(1)} - {form(number) for number in range(200) if number != 1}


def faults(language, english, translation):
    """What is wrong with the translation of one message."""
    sources, forms = forms_of(english), forms_of(translation or "")
    if not all(forms):
        yield "is not translated"
        return
    if len(forms) != (wanted := djangos(language).num_plurals if sources[1:] else 1):
        yield f"needs {wanted} forms"
    for index, form in enumerate(forms):
        models = sources if index in forms_for_one_alone(language) else sources[-1:]
        needed = set.intersection(*(set(PLACEHOLDER.findall(model)) for model in models))
        allowed, found = set(PLACEHOLDER.findall(" ".join(sources))), set(PLACEHOLDER.findall(form))
        if lacking := needed - found:
            yield f"lacks {' '.join(sorted(lacking))} in {form!r}"
        if unknown := found - allowed:
            yield f"has a stray {' '.join(sorted(unknown))} in {form!r}"
        marks = [mark for mark in MARKUP.findall(form) if mark != '"' or '"' not in sources[0]]
        if not any(sorted(marks) == sorted(tags_in(model)) for model in models):
            yield f"has other tags, or a straight quotation mark, in {form!r}"


def tags_in(text):
    return [mark for mark in MARKUP.findall(text) if mark != '"']


def problems(language, catalogue, messages):
    if catalogue.plural_forms != djangos(language).plural_forms:
        yield f"Plural-Forms must be Django's: {djangos(language).plural_forms}"
    ours, theirs = ({(one.context, one.id): one for one in each if one.id} for each in (messages, catalogue))
    for key, message in (ours | theirs).items():
        if key not in theirs:
            found = ["is missing"]
        elif key not in ours:
            found = ["is no longer in the source"]
        else:
            found = ["is fuzzy"] if message.fuzzy else faults(language, message.id, message.string)
        yield from (f"{message.id!r} {fault}" for fault in found)


def main(command=""):
    if command == "update":
        messages = extract()
        for language in TRANSLATED:
            write(language, updated(language, messages))
        compile_catalogues(ROOT)
    elif command == "check":
        messages = extract()
        found = [f"{code}: {one}" for code in TRANSLATED for one in problems(code, read(path_of(code)), messages)]
        if found:
            sys.exit("\n".join([*found[:100], f"{len(found)} problems. docs/languages.md says how to mend them."]))
        print(f"{len(messages)} messages in {len(TRANSLATED)} languages.")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
