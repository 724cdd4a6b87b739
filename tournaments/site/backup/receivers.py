"""The moments at which a backup is taken unasked."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from tournaments.signals import before_pairing
from tournaments.site.backup.saving import backs_up_pairings, keep_backup
from tournaments.site.database import back_up_before_migrating


@receiver(before_pairing)
def _before_pairing(**kwargs: Any) -> None:
    if backs_up_pairings():
        keep_backup("pairing")


@receiver(pre_migrate)
def _before_the_migrate_command(app_config: AppConfig, using: str, plan: list[Any], **kwargs: Any) -> None:
    """Django sends this signal once for each app."""
    if plan and app_config.label == "tournaments":
        back_up_before_migrating(using)
