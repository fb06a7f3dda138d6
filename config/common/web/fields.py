from typing import Any

from django import forms

from config.common import names


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")
