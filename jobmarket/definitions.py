"""The code location that `workspace.yaml` names."""

from jobmarket.defs.factory import build_definitions
from jobmarket.home import Home

defs = build_definitions(Home.locate())
