import re
from pathlib import Path

from tests.tournaments.site import every_page
from tournaments.templatetags.manual import SECTION_OF
from tournaments.views.manual import chapters


def leads_somewhere(chapter, anchor):
    return chapter in chapters() and (not anchor or f'id="{anchor}"' in chapters()[chapter].html)


def test_every_link_within_the_manual_leads_somewhere():
    links = [
        (target or name, anchor)
        for name, chapter in chapters().items()
        for target, anchor in re.findall(r'href="(?:/help/([\w-]+)/)?(?:#([^"]+))?"', chapter.html)
    ]
    assert len(links) > 20
    assert [link for link in links if not leads_somewhere(*link)] == []
    assert [name for name, chapter in chapters().items() if '.md"' in chapter.html or ".md#" in chapter.html] == []


def test_each_staff_page_links_to_its_section(db):
    assert [section for section in SECTION_OF.values() if not leads_somewhere(*section.partition("#")[::2])] == []
    world = every_page.build()
    client = every_page.client_for(world, every_page.Who.ADMINISTRATOR)
    staff_pages = [(name, path) for name, path in every_page.addresses(world) if name not in every_page.PUBLIC]
    with_help = {name: page for name, path in staff_pages if b'href="/help/' in (page := client.get(path).getvalue())}
    assert len(with_help) > 30
    assert [name for name, page in with_help.items() if b'href="/help/"' in page] == []


def test_every_test_that_the_checklist_names_exists():
    named = set(re.findall(r"<code>(test_\w+)</code>", chapters()["fide"].html))
    sources = [file.read_text("utf-8") for file in Path(__file__).parents[2].rglob("test_*.py")]
    assert named
    assert (
        named - {name for source in sources for name in re.findall(r"^def (test_\w+)", source, re.MULTILINE)} == set()
    )
