"""The registry of people."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db import models, transaction
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from players.rules.minors import public_birth_year
from players.rules.names import TITLES, WOMENS_TITLES, name_key, sort_key, words
from players.rules.people import PersonDetails, with_sex_of_title
from players.shared.bulk import insert_rows
from players.shared.languages import ENGLISH, LANGUAGES, readers_language
from players.signals import answers, known_players_asked

PERSON_FIELDS = ("name", "title", "womens_title", "sex", "federation", "club", "fide_id", "birth_year")
SORT_NAMES = {code: f"sort_name_{code}" for code, language in LANGUAGES.items() if language.letters}
_KEY_LENGTH = 200
_CODED_LETTERS = 12  # 36 ** 12 fits a 64-bit integer


class Person(models.Model):
    """Who someone is. The registry holds it, and each tournament entry keeps its own copy."""

    name = models.CharField(_("name"), max_length=100)
    title = models.CharField(_("title"), max_length=3, blank=True, choices=[(title, title) for title in TITLES])
    womens_title = models.CharField(
        _("women's title as well"), max_length=3, blank=True, choices=[(title, title) for title in WOMENS_TITLES]
    )
    sex = models.CharField(_("sex"), max_length=1, blank=True, choices=[("w", _("Woman")), ("m", _("Man"))])
    federation = models.CharField(_("federation"), max_length=3, blank=True)
    club = models.CharField(_("club"), max_length=100, blank=True)
    fide_id = models.PositiveBigIntegerField(_("FIDE ID"), null=True, blank=True)
    birth_year = models.PositiveSmallIntegerField(_("year of birth"), null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def public_birth_year(self) -> int | None:
        return public_birth_year(self.birth_year)

    @property
    def particulars(self) -> str:
        """The name, with what tells namesakes apart."""
        facts = (self.name, self.birth_year, self.club, self.federation, self.fide_id)
        return " · ".join(str(fact) for fact in facts if fact)

    def person_fields(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in PERSON_FIELDS}

    def described(self) -> PersonDetails:
        return PersonDetails(
            self.name,
            title=self.title,
            womens_title=self.womens_title,
            sex=self.sex,
            federation=self.federation,
            club=self.club,
            fide_id=self.fide_id or 0,
            birth_year=self.birth_year or 0,
        )


def person_fields(person: PersonDetails) -> dict[str, Any]:
    """A description as the fields of a Person, where an unknown number is null."""
    person = with_sex_of_title(person)
    fields = {field: getattr(person, field) for field in PERSON_FIELDS}
    year = person.birth_date.year if person.birth_date else person.birth_year
    return fields | {"fide_id": person.fide_id or None, "birth_year": year or None}


def stored_key(name: str) -> str:
    return name_key(name)[:_KEY_LENGTH]


def club_key(club: str) -> str:
    return " ".join(words(club))[:_KEY_LENGTH] or club


class PlayerQuerySet(models.QuerySet["Player"]):
    def public(self) -> "PlayerQuerySet":
        """Those whom anyone may see."""
        return self.filter(public=True)

    def known_to(self, user: User | AnonymousUser | None) -> "PlayerQuerySet":
        """The public players, and those whom this user added or works with. None, the command line, knows all."""
        if user is None or user.is_superuser:
            return self.all()
        if not isinstance(user, User):
            return self.public()
        known = models.Q(public=True) | models.Q(created_by=user)
        for condition in answers(known_players_asked, user=user):
            known |= condition
        return self.filter(known)

    def alphabetical(self) -> "PlayerQuerySet":
        own = SORT_NAMES.get(readers_language())
        return self.order_by(Coalesce(own, "sort_name") if own else "sort_name", "pk")

    def search(self, query: str) -> "PlayerQuerySet":
        """Those with this FIDE ID, or whose name has a word that begins with each word of the query."""
        typed = words(query)[:6]
        if not typed:
            return self.none()
        if len(typed) == 1 and typed[0].isdigit() and 4 < len(typed[0]) < 13:
            return self.filter(fide_id=int(typed[0]))
        # The longest word narrows the field through the index; the others are checked on those rows alone.
        longest = max(typed, key=len)
        begins = NameWord.objects.filter(code__range=(_code(longest, "0"), _code(longest, "z")))
        found = self.filter(pk__in=begins.values("player"))
        for word in typed:
            found = found.filter(models.Q(name_key__startswith=word) | models.Q(name_key__contains=f" {word}"))
        return found


class Player(Person):
    birth_date = models.DateField(_("date of birth"), null=True, blank=True)
    birth_date_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    public = models.BooleanField(default=False, editable=False)  # see players/actions/publicity.py
    anonymised = models.BooleanField(default=False, editable=False)
    name_key = models.CharField(max_length=_KEY_LENGTH, editable=False)
    club_key = models.CharField(max_length=_KEY_LENGTH, editable=False)
    sort_name = models.BinaryField(default=b"")  # bytes, since each database has its own order for text
    # Each alphabet with letters of its own has a key too, which is null where it equals `sort_name`.
    sort_name_es = models.BinaryField(null=True)
    sort_name_lv = models.BinaryField(null=True)
    sort_name_sv = models.BinaryField(null=True)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["name_key"], name="player_by_name"),
            models.Index(fields=["sort_name", "id"], name="player_by_alphabet"),
            models.Index(fields=["fide_id"], name="player_by_fide_id"),
            models.Index(fields=["club_key"], name="player_by_club"),
            models.Index(fields=["federation"], name="player_by_federation"),
        ]

    def save(self, **options: Any) -> None:
        self.set_keys()
        if options.get("update_fields"):
            keys = "name_key", "club_key", "sort_name", *SORT_NAMES.values()
            options["update_fields"] = [*options["update_fields"], *keys]
        with transaction.atomic():
            super().save(**options)
            self.name_words.all().delete()
            index_names([self])

    def set_keys(self) -> None:
        """Name and club without case or accents, which SQLite cannot ignore. Call it before a bulk write."""
        self.name_key = "" if self.anonymised else stored_key(self.name)
        self.club_key = club_key(self.club)
        self.sort_name = sort_key(self.name, ENGLISH)[:_KEY_LENGTH].encode()
        for language, field in SORT_NAMES.items():
            key = sort_key(self.name, language)[:_KEY_LENGTH].encode()
            setattr(self, field, None if key == self.sort_name else key)

    def birth_date_for(self, user: User | None) -> date | None:
        """Only whoever supplied the full date sees it, besides the administrator and the command line."""
        return self.birth_date if user is None or user.is_superuser or user.pk == self.birth_date_by_id else None

    def described_for(self, user: User | None) -> PersonDetails:
        return self.described()._replace(birth_date=self.birth_date_for(user))


class NameWord(models.Model):
    """One word of a player's name, as a number: a prefix is then a range of the index under any collation."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="name_words")
    code = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["code", "player"], name="player_by_word")]

    def __str__(self) -> str:
        return str(self.code)


class FormerId(models.Model):
    """The number of a record that was merged into another, so that its address keeps working."""

    id = models.BigIntegerField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_ids")

    def __str__(self) -> str:
        return str(self.id)


def find_player(player_id: int, among: PlayerQuerySet | None = None) -> Player | None:
    """The player who has this number, or had it before a merge."""
    among = Player.objects.all() if among is None else among
    former = FormerId.objects.filter(pk=player_id).values("player")
    return among.filter(pk=player_id).first() or among.filter(pk__in=former).first()


def index_names(players: Iterable[Player]) -> None:
    rows = [(player.pk, _code(word, "0")) for player in players for word in set(player.name_key.split())]
    insert_rows(NameWord, ("player_id", "code"), rows)


def _code(word: str, padding: str) -> int:
    return int(word[:_CODED_LETTERS].ljust(_CODED_LETTERS, padding), 36)
