"""The networks, by the name that configs and manifests use."""

from titlegen.models.base import TitleModel
from titlegen.models.chollet import CholletBrownleeModel
from titlegen.models.copy import CopyModel
from titlegen.models.copy_application import ApplicationCopyModel
from titlegen.models.ludwig import LudwigModel

ARCHITECTURES: dict[str, type[TitleModel]] = {
    "chollet": CholletBrownleeModel,
    "copy": CopyModel,
    "copy-application": ApplicationCopyModel,
    "ludwig": LudwigModel,
}
"""Those that are trained from nothing."""

PRETRAINED = "t5"
NAMES = (*ARCHITECTURES, PRETRAINED)
