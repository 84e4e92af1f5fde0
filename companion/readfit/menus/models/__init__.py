"""Ranking models behind one interface, `Model`."""

from readfit.errors import ReadfitError
from readfit.menus.models.accessrank import AccessRank
from readfit.menus.models.baselines import Frecency, Frequent, Recent, Zoxide
from readfit.menus.models.blend import Blend
from readfit.menus.models.gravity import Gravity
from readfit.menus.models.sanction import Sanction

AnyModel = Blend | Gravity | Sanction | Recent | Frequent | Frecency | Zoxide | AccessRank

MODELS: dict[str, AnyModel] = {
    "default": Blend(),
    "gravity": Gravity(),
    "gravity_printed": Gravity(no_fall=False),
    "sanction": Sanction(),
    "recent": Recent(),
    "frequent": Frequent(),
    "frecency": Frecency(),
    "zoxide": Zoxide(),
    "accessrank": AccessRank(),
}
"""Empty models by name. Each visitor gets a copy."""


def model_named(name: str) -> AnyModel:
    if name not in MODELS:
        raise ReadfitError(f"There is no model “{name}”. Choose from {', '.join(MODELS)}.")
    return MODELS[name]


__all__ = ["MODELS", "AccessRank", "AnyModel", "Blend", "Gravity", "Sanction", "model_named"]
