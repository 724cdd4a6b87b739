"""The OpenAPI 3.1 description, derived from the endpoints so that the two cannot drift apart."""

import re
from collections.abc import Iterator, Sequence
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from django import forms

from tournaments.views.api.endpoints import Endpoint
from tournaments.views.api.shapes import Problem

Json = dict[str, Any]

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_ARGUMENT = re.compile(r"<(\w+):(\w+)>")


def describe(endpoints: Sequence[Endpoint]) -> Json:
    schemas: Json = {}

    def content(description: str, shape: type) -> Json:
        return {"description": description, "content": {"application/json": {"schema": _schema(shape, schemas)}}}

    def operation(endpoint: Endpoint) -> Json:
        return {
            "operationId": endpoint.answer.__name__,
            "summary": getdoc(endpoint.answer),
            "parameters": list(_parameters(endpoint)),
            "responses": {
                "200": content("OK", endpoint.shape) | {"headers": {"ETag": {"schema": {"type": "string"}}}},
                "304": {"description": "Unchanged since the ETag sent in If-None-Match"},
                "400": content("A parameter is not valid", Problem),
                "404": content("There is no such thing, or it is not public", Problem),
            },
        }

    return {
        "openapi": "3.1.0",
        "info": {"title": "Arpad", "version": "1", "description": "Read-only: what the public pages show."},
        "paths": {"/" + _ARGUMENT.sub(r"{\2}", each.route): {"get": operation(each)} for each in endpoints},
        "components": {"schemas": schemas},
    }


def _schema(hint: Any, schemas: Json) -> Json:
    if hint in _TYPES:
        return {"type": _TYPES[hint]}
    if get_origin(hint) is UnionType:
        return {"type": [_TYPES[member] for member in get_args(hint)]}
    if get_origin(hint) is list:
        return {"type": "array", "items": _schema(get_args(hint)[0], schemas)}
    properties = {name: _schema(inner, schemas) for name, inner in get_type_hints(hint).items()}
    described = {"description": hint.__doc__} if hint.__doc__ else {}
    required = [name for name in properties if name in hint.__required_keys__]
    schemas[hint.__name__] = {"type": "object", **described, "properties": properties, "required": required}
    return {"$ref": f"#/components/schemas/{hint.__name__}"}


def _parameters(endpoint: Endpoint) -> Iterator[Json]:
    for converter, name in _ARGUMENT.findall(endpoint.route):
        yield {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if converter == "int" else "string"},
        }
    for form in endpoint.query:
        for name, field in form.base_fields.items():
            yield {"name": name, "in": "query", "description": str(field.label or name), "schema": _field_schema(field)}


def _field_schema(field: forms.Field) -> Json:
    if isinstance(field, forms.ChoiceField):
        return {"type": "string", "enum": [value for value, _label in field.widget.choices]}
    if isinstance(field, forms.DateField):
        return {"type": "string", "format": "date"}
    if isinstance(field, forms.BooleanField):
        return {"type": "boolean"}
    return {"type": "integer" if isinstance(field, forms.IntegerField) else "string"}
