"""The first migration names `new_token` by this path, so it cannot move to the other models of accounts."""

import secrets


def new_token() -> str:
    return secrets.token_hex(16)
