import pytest
from django.test import Client


@pytest.fixture
def organiser(django_user_model):
    """The owner of the tournaments that `tests.factories` makes for a test."""
    return django_user_model.objects.create_user("olga", password="a quiet tournament hall", is_staff=True)


@pytest.fixture
def desk(organiser):
    """A client signed in as the organiser."""
    client = Client()
    client.force_login(organiser)
    return client
