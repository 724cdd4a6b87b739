"""Loading FIDE's list in little memory, and in transactions so short that results can be entered meanwhile."""

import heapq
import marshal
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import chain, islice
from operator import itemgetter
from tempfile import TemporaryFile
from typing import IO, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import F, Max, Min
from django.utils import timezone, translation

from players.rules.names import words
from players.shared.bulk import insert_rows
from players.shared.messages import Message
from players.shared.refusals import Refused
from ratings.actions.fide import adopt_fide_list
from ratings.formats.fide_list import COLUMNS, FideFile, Row
from ratings.models.fide_list import STEM, FideList, FideNames, FidePlayer, fide_months, index_line

_RUN = 100_000  # rows sorted in memory at a time
_CHUNK = 1_000  # rows of a run read back at a time
_TRANSACTION = 10_000  # rows written at a time
_PAGES = 1_000  # pages of the name index written or deleted at a time
_READ, _STORED = 50, 95  # the progress at which each step ends

INTERRUPTED = Message("The loading was interrupted.")

T = TypeVar("T")
Progress = Callable[[int], None]


class OlderList(Refused):
    """The user must say that an older list is to replace a newer one."""


def month_of(file: FideFile, month: date | None, older: bool) -> date:
    """The month under which the file is loaded, if it may be."""
    month = (month or file.month or date.today()).replace(day=1)
    if month > date.today() + timedelta(days=7):
        raise Refused(Message("FIDE has not yet published a list for %(month)s.", month=f"{month:%Y-%m}"))
    newest = max((day for speed, day in fide_months().items() if speed in file.speeds), default=month)
    if month < newest and not older:
        cause = Message(
            "This list is of %(month)s, and the one in use is of %(newer)s. "
            "To replace it all the same, say so (--older).",
            month=f"{month:%Y-%m}",
            newer=f"{newest:%Y-%m}",
        )
        raise OlderList(cause)
    return month


def begin_loading(file_name: str) -> FideList:
    """Takes the one place for a list that is loading."""
    for other in FideList.objects.filter(loading=True):
        if other.abandoned:
            give_up(other, INTERRUPTED)
    try:
        with transaction.atomic():
            return FideList.objects.create(file_name=file_name[-200:])
    except IntegrityError:
        raise Refused(Message("Another list is being loaded. Wait until it is done.")) from None


def give_up(loaded: FideList, problem: Message | str) -> None:
    with translation.override(None):  # Nothing is stored in one reader's language.
        FideList.objects.filter(pk=loaded.pk, loading=True).update(loading=False, problem=str(problem))


def load_fide_list(
    loaded: FideList,
    file: FideFile,
    month: date | None = None,
    progress: Progress = lambda percent: None,
    older: bool = False,
) -> None:
    """Stores the file under `loaded`, and puts it to use once all of it is in. Until then the old list serves."""

    def report(percent: float) -> None:
        still_ours = FideList.objects.filter(pk=loaded.pk, loading=True)
        if not still_ours.update(percent=int(percent), updated=timezone.now()):
            raise Refused(INTERRUPTED)
        progress(int(percent))

    try:
        loaded.month = month_of(file, month, older)
        with TemporaryFile() as spool:
            # The file is in name order. In ID order each transaction appends to the index instead of rewriting it.
            runs, count = [], 0
            for rows in _batches(file.rows(), _RUN):
                _index_names(loaded, rows)
                runs.append(_sorted_run(rows, spool))
                count += len(rows)
                rows.clear()
                report(_READ * file.share_read)
            for rows in _batches(_once_each(heapq.merge(*runs, key=itemgetter(0))), _TRANSACTION):
                loaded.size += len(rows)
                with transaction.atomic():
                    _insert(FidePlayer, loaded, COLUMNS, rows)
                    report(_READ + (_STORED - _READ) * loaded.size / count)
        with transaction.atomic():
            report(_STORED)
            _put_to_use(loaded, file)
        adopt_fide_list()
    except BaseException as error:
        give_up(loaded, str(error) if isinstance(error, Refused) else INTERRUPTED)
        raise
    finally:
        _clear_unused(loaded)
    progress(100)


def _put_to_use(loaded: FideList, file: FideFile) -> None:
    for old in FideList.objects.exclude(speeds=""):
        old.speeds = " ".join(speed for speed in old.speeds.split() if speed not in file.speeds)
        old.save()
    loaded.speeds, loaded.loading, loaded.percent, loaded.updated = " ".join(file.speeds), False, 100, timezone.now()
    if file.skipped:
        loaded.problem = str(Message("Damaged rows were left out: %(rows)s.", rows=tuple(file.skipped)))
    loaded.save()


def _index_names(loaded: FideList, rows: list[Row]) -> None:
    pages: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        name_words = words(row[1])
        line = index_line(row[0], name_words, row[6] or row[8] or row[10])
        for word in name_words:
            pages[word[:STEM]].append(line)
    for stems in _batches(sorted(pages), _PAGES):
        values = [(stem, len(pages[stem]), "\n".join(pages[stem])) for stem in stems]
        with transaction.atomic():
            _insert(FideNames, loaded, ("stem", "size", "lines"), values)


def _sorted_run(rows: list[Row], spool: IO[bytes]) -> Iterator[Row]:
    """Writes the rows out in ID order now, and reads them back as they are asked for."""
    rows.sort(key=itemgetter(0))
    places = [(spool.tell(), spool.write(marshal.dumps(chunk))) for chunk in _batches(rows, _CHUNK)]

    def read(place: tuple[int, int]) -> list[Row]:
        spool.seek(place[0])
        chunk: list[Row] = marshal.loads(spool.read(place[1]))
        return chunk

    return chain.from_iterable(map(read, places))


def _once_each(rows: Iterable[Row]) -> Iterator[Row]:
    last = 0
    for row in rows:
        if row[0] != last:
            last = row[0]
            yield row


def _insert(
    model: type[FidePlayer | FideNames], loaded: FideList, columns: Sequence[str], rows: Sequence[tuple[int | str, ...]]
) -> None:
    insert_rows(model, ("fide_list_id", *columns), ((loaded.pk, *row) for row in rows))


def _clear_unused(latest: FideList) -> None:
    """Removes the rows of replaced and failed lists. The latest stays on record, to say how its loading ended."""
    for unused in FideList.objects.filter(speeds="", loading=False, pk__lte=latest.pk):
        for model, step in ((FidePlayer, _TRANSACTION), (FideNames, _PAGES)):
            span = model.objects.filter(fide_list=unused).aggregate(first=Min("pk"), last=Max("pk"))
            for first in range(span["first"] or 1, (span["last"] or 0) + 1, step):
                began = time.monotonic()
                # Adding 0 stops SQLite from using the list's index, with which each step would read all the rows.
                rows = model.objects.filter(pk__range=(first, first + step - 1))
                rows.alias(owner=F("fide_list") + 0).filter(owner=unused.pk).delete()
                # SQLite has no queue for writers, so the pause is what lets someone else enter a result.
                time.sleep((time.monotonic() - began) / 2)
        if unused.pk != latest.pk:
            unused.delete()


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
