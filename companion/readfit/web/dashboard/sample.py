"""Sample paragraphs. The CSP allows no inline style, so each look is a small style sheet."""

from collections.abc import Mapping

from flask import Response, request, url_for

from readfit.errors import ReadfitError
from readfit.preferences.characteristics import CHARACTERISTICS, Value, characteristic
from readfit.preferences.classes import colours, grey_pair
from readfit.preferences.comfort import Comfort
from readfit.web.dashboard.shell import pages

# An ordinary page, which the reader's comforts then pull into range.
_ORDINARY: dict[str, float] = {
    "font_size": 16, "font_weight": 400, "line_height": 1.3, "line_length": 90, "contrast": 12,
}  # fmt: skip


def look_of(comforts: Mapping[str, Comfort]) -> dict[str, Value]:
    return {
        name: comfort.use or comfort.clamp(_ORDINARY.get(name, 0))
        for name, comfort in comforts.items()
        if comfort
    }


def comfort_from(name: str, fields: Mapping[str, str]) -> Comfort:
    """What the fields of one characteristic's form say."""
    trait = characteristic(name)
    if trait.kind == "number":
        typed = (fields.get(side, "").strip() for side in ("min", "max"))
        low, high = (trait.number(text) if text else None for text in typed)
        return Comfort(low, high).checked(trait)
    use = f"{fields['ink']} on {fields['paper']}" if "ink" in fields else fields.get("use", "")
    return (
        Comfort(use=use).checked(trait) if use.strip() not in ("", *trait.values[:1]) else Comfort()
    )


@pages.app_template_global()
def sample_address(look: Mapping[str, Value], second: bool = False) -> str:
    query: dict[str, object] = {**look, "second": "1" if second else None}
    return url_for("dashboard.sample_style", **query)  # type: ignore[arg-type]


@pages.get("/sample.css")
def sample_style() -> Response:
    """The query gives the look, and a form that is being edited adds its fields to that."""
    query = request.args
    look = {name: t.check(query[name]) for name, t in CHARACTERISTICS.items() if name in query}
    if edited := query.get("characteristic"):
        try:
            draft = look_of({edited: comfort_from(edited, query)})
        except ReadfitError:  # half typed
            draft = look
        look = {name: value for name, value in look.items() if name != edited} | draft
    selector = ".sample.second" if "second" in query else ".sample:not(.second)"
    variables = "".join(f"  --sample-{name}: {value};\n" for name, value in _css(look).items())
    return Response(f"{selector} {{\n{variables}}}\n", mimetype="text/css")


def _css(look: Mapping[str, Value]) -> dict[str, str]:
    values = {}
    for name, value in look.items():
        trait = CHARACTERISTICS[name]
        if trait.kind == "number":
            values[name] = f"{value}{trait.unit.replace('ratio', '')}"
        elif trait.kind == "face":
            values[name] = f'"{value}"'
        elif trait.kind == "choice":
            values[name] = {"start": "start", "underlined": "underline"}.get(str(value), "initial")
    pair = look.get("colors") or ("contrast" in look and grey_pair(float(look["contrast"])))
    if pair:
        values["ink"], values["paper"] = colours(str(pair))
    return values
