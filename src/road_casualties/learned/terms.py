"""The terms of the Fellegi-Sunter model. They add up to the log odds, base 2, of a match.

A term looks up one weight by a record's or a pair's levels. Each comparison has two terms: `x` is
log2 of its m probability, and `x_by_chance` is minus log2 of its u probability. Saved weights
hold the term's name in the column `part`.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property


class Population(Enum):
    """The records or pairs from which a term is estimated."""

    MATCHES = auto()
    UNLINKED_ADMISSIONS = auto()
    SHIFTED_PAIRS = auto()
    ADMISSIONS = auto()
    CASUALTIES = auto()


@dataclass(frozen=True)
class Term:
    """The distribution of the field `level`, given other fields.

    Each entry of `hierarchy` refines the estimate by a group of those fields, so that a sparse
    cell shrinks towards its parent. The `null_levels` have no weight.
    """

    name: str
    group: str
    population: Population
    level: str
    hierarchy: tuple[str, ...] = ()
    null_levels: tuple[str, ...] = ()

    @cached_property
    def fields(self) -> tuple[str, ...]:
        given = dict.fromkeys(field for step in self.hierarchy for field in step.split())
        return (*given, self.level)


def _create_m_and_u_terms(
    group: str, name: str, hospital: list[str], police: list[str]
) -> list[Term]:
    """Return a hospital field's m term, given the police record, and its u term."""
    level = f"hospital_{name}"
    both = [*hospital, *police, " ".join(hospital + police)] if hospital and police else []
    return [
        Term(name, group, Population.MATCHES, level, tuple(both or hospital + police)),
        Term(f"{name}_by_chance", group, Population.UNLINKED_ADMISSIONS, level, tuple(hospital)),
    ]


def _create_prior_term(name: str, level: str, *given: str) -> Term:
    return Term(f"admitted_by_{name}", "prior", Population.CASUALTIES, level, given)


_HOME_FIELDS = "hospital_home_field police_home_field"
_UNKNOWN = ("unknown",)

TERMS = (
    Term("date", "date", Population.MATCHES, "days_to_admission", ("police_hour",)),
    Term(
        "age",
        "age",
        Population.MATCHES,
        "age_difference",
        ("police_age_rounding", "police_home_field"),
        ("unknown", "further_apart"),
    ),
    Term("sex", "sex", Population.MATCHES, "sex_agreement", null_levels=_UNKNOWN),
    Term("home", "place", Population.MATCHES, "home_agreement", (_HOME_FIELDS,), _UNKNOWN),
    # The u probability of sharing a postcode or an LSOA, with this casualty or a co-casualty, is
    # that value's term frequency.
    Term(
        "home_by_chance",
        "place",
        Population.SHIFTED_PAIRS,
        "chance_home_agreement",
        (_HOME_FIELDS, "police_density"),
        ("unknown", "same_postcode", "same_lsoa"),
    ),
    # Families travel together, and the police may record the home of only one of them.
    Term(
        "fellow_home",
        "place",
        Population.MATCHES,
        "fellow_home",
        (_HOME_FIELDS,),
        ("not_compared",),
    ),
    Term(
        "distance",
        "place",
        Population.MATCHES,
        "distance",
        ("police_road_user", "police_density", "police_road_user police_density", "home_group"),
        _UNKNOWN,
    ),
    Term(
        "distance_by_chance",
        "place",
        Population.SHIFTED_PAIRS,
        "distance",
        ("police_density", "home_group", "home_group police_density"),
        _UNKNOWN,
    ),
    *_create_m_and_u_terms("place", "home_field", [], ["police_home_field"]),
    Term("road_user", "road_user", Population.MATCHES, "hospital_road_user", ("police_road_user",)),
    Term(
        "road_user_by_chance",
        "road_user",
        Population.UNLINKED_ADMISSIONS,
        "hospital_road_user",
        ("hospital_age_band", "hospital_sex", "hospital_age_band hospital_sex"),
    ),
    Term(
        "class",
        "road_user",
        Population.MATCHES,
        "hospital_class",
        ("hospital_road_user", "police_class", "hospital_road_user police_class"),
    ),
    Term(
        "class_by_chance",
        "road_user",
        Population.UNLINKED_ADMISSIONS,
        "hospital_class",
        (
            "hospital_road_user",
            "hospital_road_user hospital_age_band",
            "hospital_road_user hospital_sex",
        ),
    ),
    *_create_m_and_u_terms(
        "road_user", "counterpart", ["hospital_road_user"], ["police_other_vehicle"]
    ),
    # One character of the ICD-10 code gives both the class and the traffic status.
    *_create_m_and_u_terms(
        "road_user",
        "traffic_status",
        [
            "hospital_road_user",
            "hospital_counterpart",
            "hospital_class",
            "hospital_road_user hospital_class",
        ],
        [],
    ),
    *_create_m_and_u_terms("injury", "stay", [], ["police_severity"]),
    *_create_m_and_u_terms("injury", "injuries", ["hospital_stay"], ["police_severity"]),
    Term("unlinked_share", "prior", Population.ADMISSIONS, "hospital_age_band", ("hospital_sex",)),
    _create_prior_term("severity", "police_severity"),
    _create_prior_term("force", "police_force"),
    _create_prior_term("force_and_severity", "police_force", "police_severity"),
    _create_prior_term("road_user", "police_road_user", "police_severity"),
    _create_prior_term("age", "police_age_band", "police_severity"),
    _create_prior_term("home_field", "police_home_field"),
)

# Someone from a casualty's home, hurt with them but not recorded by the police, is not a match
# however much else agrees. These terms, with the weight of `companion`, give the odds of that.
COMPANION = Term("companion", "prior", Population.CASUALTIES, "police_severity")
COMPANION_TERMS = (
    "date",
    "home",
    "home_field",
    "home_field_by_chance",
    "road_user",
    "road_user_by_chance",
    "counterpart",
    "counterpart_by_chance",
    "traffic_status",
    "traffic_status_by_chance",
    "unlinked_share",
)

# Not scored: which fields gave the homes in training, so that saved weights can be checked.
TRAINED_ON = Term("trained_on", "prior", Population.SHIFTED_PAIRS, "home_fields")

# The sum of the terms is multiplied by the slope, and the intercept added.
CALIBRATION = Term("calibration", "calibration", Population.SHIFTED_PAIRS, "calibration")

ALL_TERMS = {term.name: term for term in (*TERMS, COMPANION, TRAINED_ON, CALIBRATION)}
COMPARISON_GROUPS = tuple(dict.fromkeys(term.group for term in TERMS))
