"""Invented rating lists, laid out as FIDE's are."""

import io
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

from ratings.actions.fide_list import begin_loading, load_fide_list
from ratings.formats.fide_list import FideFile

START = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
COMBINED = START + "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"


class Listed(NamedTuple):
    fide_id: int
    name: str
    standard: int = 0
    rapid: int = 0
    blitz: int = 0
    title: str = ""
    sex: str = "M"
    federation: str = "SWE"
    born: int = 1990
    flag: str = ""
    other_titles: str = ""


PEOPLE = [
    Listed(1712345, "Berg, Anna", 2105, 2050, 0, "WFM", "F", born=2001, flag="w"),
    Listed(1700456, "Bergman, Olle", 2410, 2380, 2455, "IM"),
    Listed(24612345, "Mueller, Eva Maria", 1850, sex="F", federation="GER", flag="wi"),
    Listed(8601234, "Wu, Li", born=0, federation="CHN"),
]


def line(one, ratings=None):
    ratings = ratings or (one.standard, one.rapid, one.blitz)
    columns = "".join(f"{rating:<6}0   20 " if rating else " " * 13 for rating in ratings)
    return (
        f"{one.fide_id:<15}{one.name:61}{one.federation:4}{one.sex:4}{one.title:10}{one.other_titles:15}    "
        f"{columns}{one.born:04}  {one.flag:4}\r\n"
    )


def txt(people=PEOPLE):
    return (COMBINED + "\r\n" + "".join(map(line, people))).encode()


def single_txt(people, speed, month="MAR26"):
    lines = [line(one, [getattr(one, speed)]) for one in people if getattr(one, speed)]
    return f"{START}{month} Gms K  B-day Flag\r\n{''.join(lines)}".encode()


def element(one):
    values = {"fideid": one.fide_id, "name": escape(one.name), "country": one.federation, "sex": one.sex}
    values |= {"title": one.title, "w_title": "", "o_title": one.other_titles, "foa_title": ""}
    for prefix, rating in (("", one.standard), ("rapid_", one.rapid), ("blitz_", one.blitz)):
        values |= {f"{prefix}rating": rating, f"{prefix}games": 0, f"{prefix}k": 20 if rating else 0}
    values |= {"birthday": one.born or "", "flag": one.flag}
    return "<player>\n" + "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in values.items()) + "</player>\n"


def xml(people=PEOPLE):
    return f"<playerslist>\n{''.join(map(element, people))}</playerslist>\n".encode()


def zipped(data, name="players_list_foa.txt", day=(2026, 10, 31)):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr(zipfile.ZipInfo(name, (*day, 12, 0, 0)), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def load(data, name="players_list.txt", **options):
    file = FideFile(io.BytesIO(data), name)
    load_fide_list(begin_loading(name), file, **options)
