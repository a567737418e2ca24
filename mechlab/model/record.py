"""The base of every record, and the kinds of figure that records hold."""

import json
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema

from mechlab.model.errors import DesignError, first_refusal, nearest, quoted

LARGEST_FIGURE = 10**9
MAX_TURNS = 100_000
MAX_NESTING = 50


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


_WHOLE = BeforeValidator(_whole)

Name = Annotated[str, Field(strict=True, min_length=1)]
Text = Annotated[str, Field(strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Signed = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-LARGEST_FIGURE, le=LARGEST_FIGURE)]
Figure = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=0, le=LARGEST_FIGURE)]
Positive = Annotated[float, Field(strict=True, allow_inf_nan=False, gt=0, le=LARGEST_FIGURE)]
Share = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=0, le=1)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST_FIGURE), _WHOLE]
Ordinal = Annotated[int, Field(strict=True, ge=1, le=LARGEST_FIGURE), _WHOLE]
Turns = Annotated[int, Field(strict=True, ge=1, le=MAX_TURNS), _WHOLE]
Kelvin = Annotated[int, Field(strict=True, ge=0, le=LARGEST_FIGURE, multiple_of=10), _WHOLE]
SignedKelvin = Annotated[int, Field(strict=True, ge=-LARGEST_FIGURE, le=LARGEST_FIGURE, multiple_of=10), _WHOLE]


class Record(BaseModel):
    """Frozen and validated. Keys that start with `x-` belong to users and are kept as they are."""

    model_config = ConfigDict(
        frozen=True,
        extra="allow",
        defer_build=True,
        json_schema_extra={"additionalProperties": False, "patternProperties": {"^x-": {}}},
    )

    @classmethod
    def of(cls, /, **fields: Any) -> Self:
        """Builds the record, or raises `DesignError` with the place and the cause."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise first_refusal(error) from None

    def replace(self, /, **changes: Any) -> Self:
        return self.of(**{**self.__dict__, **(self.model_extra or {}), **changes})

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        _stop_at_first_fault(schema, cls)
        return schema

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.keys() <= cls.__pydantic_fields__.keys():
            for key, value in data.items():
                if str(key).startswith("x-"):
                    _refuse_unsavable(key, value)
                elif key not in cls.__pydantic_fields__:
                    raise DesignError(f"unknown key {quoted(key)}{nearest(str(key), cls.__pydantic_fields__)}")
        return data


def _stop_at_first_fault(schema: Any, owner: type) -> None:
    """Pydantic would describe every fault in a list, and a file within the size limit has room for millions."""
    if schema.get("cls", owner) is not owner:
        return
    if schema["type"] in ("tuple", "dict"):
        schema["fail_fast"] = True
    for inner in (schema.get("schema"), schema.get("values_schema"), *schema.get("fields", {}).values()):
        if inner:
            _stop_at_first_fault(inner, owner)


def _refuse_unsavable(key: str, value: object) -> None:
    layer = [value]
    for _ in range(MAX_NESTING):
        containers = [
            item.values() if isinstance(item, dict) else item for item in layer if isinstance(item, dict | list)
        ]
        layer = [inner for container in containers for inner in container]
        if not layer:
            break
    else:
        raise DesignError(f"is nested more than {MAX_NESTING} levels deep", (key,))
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        raise DesignError("holds a figure that is not finite, or something that is not JSON", (key,)) from None
