"""Optional dependence between records, which the default simulation leaves out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scenario:
    """Every value is an assumption. docs/simulator.md describes each mechanism."""

    hospital_catchments: bool = True
    stay_dependent_episodes: bool = True
    unrecorded_passenger_share: float = 0.02
    storm_patient_share: float = 0.05

    def __post_init__(self) -> None:
        for name in ["unrecorded_passenger_share", "storm_patient_share"]:
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be from 0 to 1, not {getattr(self, name)}.")
