"""Seeded, simulated inputs with known truth. See docs/simulator.md."""

from .extracts import derive_extract
from .planting import plant, plant_staged
from .rates import PROFILES, ErrorRates
from .run import Summary, simulate
from .scenario import Scenario
from .staged_inputs import StagedInputs
from .stats19 import Stats19, draw_stats19

__all__ = [
    "PROFILES",
    "ErrorRates",
    "Scenario",
    "StagedInputs",
    "Stats19",
    "Summary",
    "derive_extract",
    "draw_stats19",
    "plant",
    "plant_staged",
    "simulate",
]
