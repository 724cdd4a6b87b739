from ratings.models import fide_list  # noqa: F401
