"""Recording error rates. All are assumptions: none is published."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class ErrorRates:
    """The probability of each error, per record. The defaults are the typical profile."""

    police_postcode_missing: float = 0.20
    police_postcode_mistyped: float = 0.05
    police_postcode_outdated: float = 0.04
    hospital_postcode_missing: float = 0.015
    hospital_postcode_mistyped: float = 0.005
    hospital_postcode_outdated: float = 0.04
    age_wrong: float = 0.08
    sex_wrong: float = 0.005
    hospital_age_or_sex_missing: float = 0.003
    road_user_miscoded: float = 0.04
    role_miscoded: float = 0.04
    counterpart_miscoded: float = 0.08
    cause_vague: float = 0.10
    coded_as_non_traffic: float = 0.04
    admitted_late: float = 0.025
    shares_home: float = 0.55
    unrecorded_companion: float = 0.01
    transferred: float = 0.04
    readmitted: float = 0.04
    further_episode: float = 0.20

    def __post_init__(self) -> None:
        for name, rate in asdict(self).items():
            if not 0 <= rate <= 1:
                raise ValueError(f"The rate {name} must be between 0 and 1, not {rate}.")


PROFILES = {
    "low": ErrorRates(
        police_postcode_missing=0.05,
        police_postcode_mistyped=0.02,
        police_postcode_outdated=0.015,
        hospital_postcode_missing=0.005,
        hospital_postcode_mistyped=0.002,
        hospital_postcode_outdated=0.015,
        age_wrong=0.03,
        sex_wrong=0.002,
        hospital_age_or_sex_missing=0.001,
        road_user_miscoded=0.015,
        role_miscoded=0.015,
        counterpart_miscoded=0.03,
        cause_vague=0.05,
        coded_as_non_traffic=0.02,
        admitted_late=0.01,
        unrecorded_companion=0.005,
        transferred=0.02,
        readmitted=0.02,
    ),
    "typical": ErrorRates(),
    "high": ErrorRates(
        police_postcode_missing=0.35,
        police_postcode_mistyped=0.10,
        police_postcode_outdated=0.08,
        hospital_postcode_missing=0.04,
        hospital_postcode_mistyped=0.015,
        hospital_postcode_outdated=0.07,
        age_wrong=0.16,
        sex_wrong=0.012,
        hospital_age_or_sex_missing=0.008,
        road_user_miscoded=0.08,
        role_miscoded=0.08,
        counterpart_miscoded=0.15,
        cause_vague=0.18,
        coded_as_non_traffic=0.08,
        admitted_late=0.05,
        unrecorded_companion=0.02,
        transferred=0.07,
        readmitted=0.07,
    ),
}


def get_error_rates(profile: str | ErrorRates) -> ErrorRates:
    """Return the rates of a named profile, or the rates given."""
    if isinstance(profile, ErrorRates):
        return profile
    if profile not in PROFILES:
        raise ValueError(f"Unknown error profile {profile!r}. Choose from {', '.join(PROFILES)}.")
    return PROFILES[profile]
