"""/openapi.json describes the public route truly, and nothing else."""

import json

import httpx
import pytest
from conftest import SAMPLES
from fastapi.openapi.models import OpenAPI
from serving import serving

from sheetscan.report.result import PageResult
from sheetscan.rules.sheet import Reading, Sheet
from sheetscan.rules.variants import all_variants
from sheetscan.web import openapi


@pytest.fixture(scope="module")
def web():
    with serving() as address, httpx.Client(base_url=address, trust_env=False, timeout=60) as web:
        yield web


def assert_described(model, answer):
    """No key is missing, none is of another type, and none is left out of the description."""
    described = model.model_validate_json(json.dumps(answer), strict=True)
    assert described.model_dump(mode="json", exclude_unset=True) == answer


def test_the_description_is_valid_and_has_only_the_public_route(web):
    document = web.get("/openapi.json").json()
    OpenAPI.model_validate(document)
    assert list(document["paths"]) == ["/api/score"]
    for reference in json.dumps(document).split('"$ref": "#/components/schemas/')[1:]:
        assert reference.partition('"')[0] in document["components"]["schemas"]


def test_real_answers_are_as_described(web):
    for photo in ((SAMPLES / "illegal.jpg").read_bytes(), b"no picture"):
        assert_described(openapi.Page, web.post("/api/score", files={"photo": photo}).json())


def test_every_described_field_is_checked(web):
    operation = web.get("/openapi.json").json()["paths"]["/api/score"]["post"]
    fields = operation["requestBody"]["content"]["multipart/form-data"]["schema"]["properties"]
    for field in fields.keys() - {"photo"}:
        refusal = web.post("/api/score", files={"photo": b"x"}, data={field: "nonsense"})
        assert refusal.status_code == 400
        assert_described(openapi.Refusal, refusal.json())


def test_the_optional_keys_of_every_variant_are_described():
    corners, readings = ((0, 0), (9, 0), (9, 9), (0, 9)), (Reading("count", ("red-2",)),)
    sheets = [Sheet(rules=rules, marked=(), readings=readings) for rules in all_variants().values()]
    result = PageResult("a.jpg", sheets=tuple(sheets), unread=(corners,), passed_over="Empty.")
    assert_described(openapi.Page, result.to_dict())
