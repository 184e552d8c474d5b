"""An audit of a whole export as one linear programme, written apart from the publication models.

The reader is stronger than a real one. They know the exact value behind every cell that is shown,
which groups exist, the size of the input, every police count, and the residual of each relation
that holds only approximately. A cell is pinned if no other whole number is feasible for it.
"""

import csv
import re
from collections import defaultdict

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import dok_array

ALL = ("all", "all")
COUNTS = ("admissions", "linked", "unlinked")
SEVERITIES = ("fatal", "serious", "slight")
OUTCOMES = {
    "mais3_plus": "is_mais3_plus",
    "low": "is_mais3_plus_low",
    "high": "is_mais3_plus_high is not false",
    "short_stay": "length_of_stay_days <= 1",
    "died": "has_died",
}


def to_code(label):
    """Undo the labels of the CSV files."""
    label = re.sub(r" \(.*\)| days?", "", str(label).lower())
    return {"under 1": "0", "nothing": "none"}.get(label, label).replace(" ", "_")


class Programme:
    """Cells with their true values, and the linear relations that a reader knows between them."""

    def __init__(self):
        self.truth, self.equalities, self.inequalities = {}, [], []
        self.known, self.suppressed, self.nonempty = set(), set(), set()

    def _subtract(self, left, right):
        terms = defaultdict(int)
        for keys, sign in ((left, 1), (right, -1)):
            for key in keys:
                if key in self.truth:
                    terms[key] += sign
        return terms, sum(self.truth[key] * sign for key, sign in terms.items())

    def add_equality(self, left, right, is_exact=True):
        """The sums of the cells `left` and `right` are equal, or differ by a known residual."""
        terms, residual = self._subtract(left, right)
        assert residual == 0 or not is_exact, (left, right)
        self.equalities.append((terms, residual))

    def add_upper_bound(self, left, right):
        terms, residual = self._subtract(left, right)
        self.inequalities.append((terms, max(residual, 0)))

    def select(self, *prefix):
        return [key for key in self.truth if key[: len(prefix)] == prefix]

    def add_totals(self, name, is_exact=True):
        """Each breakdown of `name` adds up to its total. That of cyclists adds up to their row."""
        for dimension in {key[1] for key in self.select(name)} - {"all"}:
            total = ALL
            if dimension == "cyclist_counterpart":
                total = ("road_user", "pedal_cyclist")
                for category in ("motor_vehicle", "none"):
                    self.add_upper_bound(
                        [(name, dimension, category)], [(name, "counterpart", category)]
                    )
            self.add_equality(self.select(name, dimension), [(name, *total)], is_exact)

    def add_subset(self, name, whole):
        """Each cell of `name` is part of that of `whole`. The remainder is a cell too."""
        for key in self.select(name):
            whole_key, remainder = (whole, *key[1:]), (f"{whole} less {name}", *key[1:])
            self.truth[remainder] = max(self.truth[whole_key] - self.truth[key], 0)
            self.add_equality([key, remainder], [whole_key], is_exact=False)

    def find_pinned_cells(self, threshold):
        """Return how many cells are hidden, and those of them that have one feasible value."""
        keys = list(self.truth)
        truth = np.array([self.truth[key] for key in keys], dtype=float)
        indexes = {key: index for index, key in enumerate(keys)}

        def to_matrix(relations):
            matrix = dok_array((len(relations), len(keys)))
            for row, (terms, _) in enumerate(relations):
                for key, sign in terms.items():
                    matrix[row, indexes[key]] = sign
            return matrix.tocsr(), [constant for _, constant in relations]

        constraints = (*to_matrix(self.inequalities), *to_matrix(self.equalities))
        bounds = [
            (value, value) if key in self.known else (int(key in self.nonempty), value + 1000)
            for key, value in zip(keys, truth, strict=True)
        ]
        # A zero is no disclosure: the export shows zeros.
        hidden = {
            index
            for index, key in enumerate(keys)
            if truth[index] > 0
            and (key in self.suppressed or (truth[index] < threshold and key not in self.known))
        }
        unresolved = set(hidden)

        def solve(objective):
            result = linprog(objective, *constraints, bounds=bounds)
            assert result.success, result.message
            unresolved.difference_update(np.flatnonzero(abs(result.x - truth) > 1 - 1e-6))

        # Each feasible point clears every cell in which it differs from the truth.
        for seed in range(6):
            solve(np.random.default_rng(seed).normal(size=len(keys)))
        for index in sorted(unresolved):
            for sign in (1, -1):
                if index in unresolved:
                    solve(sign * (np.arange(len(keys)) == index))
        return len(hidden), sorted((keys[index] for index in unresolved), key=str)


def create_programme(connection):
    """Return the cells and relations of the exact tables in `connection`."""
    programme = Programme()
    for add in (_add_rates, _add_bands, _add_errors, _add_estimates, _add_outcomes, _add_flow):
        add(programme, lambda sql: connection.sql(sql).fetchall())
    return programme


def _add_cells(programme, names, rows):
    for dimension, category, *values in rows:
        for name, value in zip(names, values, strict=True):
            if value is not None and category != "not_a_cyclist":
                programme.truth[name, dimension, to_code(category)] = int(float(value) + 0.5)


def _add_rates(programme, query):
    rows = query("""
        select dimension, category, admissions, linked from linkage_rates
        union all
        select dimension, category, admissions, linked from unrecorded_admissions
        where dimension = 'imd_decile'
        union all
        select 'mais', if(mais_group ~ '[13]_.*', mais_group, 'not_scored'), count(*),
            count(*) filter (is_linked)
        from admission_details where is_in_rates group by all
    """)
    _add_cells(programme, COUNTS, [(*row, row[2] - row[3]) for row in rows])
    for key in programme.select("admissions"):
        programme.nonempty.add(key)
        programme.add_equality([key], [("linked", *key[1:]), ("unlinked", *key[1:])])
    for name in COUNTS:
        programme.add_totals(name)
        programme.add_upper_bound([(name, "injury_count", "0")], [(name, "mais", "not_scored")])


def _add_bands(programme, query):
    rows = query("""
        select coalesce(confidence_band, 'no_accepted_link'), coalesce(band_order, 0), is_linked,
            count(*), count(*) filter (is_mais3_plus), count(*) filter (casualty_severity = 3)
        from admission_details
        left join (
            select admission_id, casualty_severity from linkage_quality.linkage_admission_groups
            join linkage.linkage_casualties using (casualty_row)
        ) using (admission_id)
        where is_in_rates group by all
    """)
    names = {"linked": "band", "mais3_plus": "band mais3_plus", "slight": "band slight"}
    for band, _, _, *values in rows:
        programme.truth |= {(name, band): n for name, n in zip(names.values(), values, strict=True)}
    for name, is_linked in (("linked", True), ("unlinked", False)):
        bands = [("band", row[0]) for row in rows if row[2] == is_linked]
        programme.add_equality(bands, [(name, *ALL)])
    for measure, name in names.items():
        for band, order in query("select confidence_band, band_order from seeds.linkage_bands"):
            parts = [(name, row[0]) for row in rows if row[1] >= order]
            programme.truth["from band", measure, band] = sum(map(programme.truth.get, parts))
            programme.add_equality(parts, [("from band", measure, band)])
            programme.add_upper_bound([(name, band)], [("band", band)])
    scores = query(
        "select up_to, admissions from linkage_score_distribution where measure = 'score'"
    )
    programme.truth |= {("score", float(up_to)): count for up_to, count in scores}
    programme.nonempty.update(programme.select("score"))
    programme.add_upper_bound(programme.select("score"), [("admissions", *ALL)])
    if scores:
        # The band low needs nothing but a score of 7.
        over_seven = [key for key in programme.select("score") if key[1] > 7]
        programme.add_equality(over_seven, [("from band", "linked", "low")], is_exact=False)


def _add_errors(programme, query):
    rows = query("""
        select dimension, category, accepted_links, ceil(estimated_false_links)
        from linkage_false_links where category = 'linked' or dimension = 'confidence_band'
    """)
    _add_cells(programme, ["accepted", "false"], rows)
    linked = [
        band
        for [band] in query(
            "select confidence_band from linkage_band_counts where period = 'all' and is_linked"
        )
    ]
    for name in ("accepted", "false"):
        bands = [(name, "confidence_band", band) for band in linked]
        programme.add_equality(bands, [(name, "outcome", "linked")], is_exact=False)
    for key in programme.select("accepted", "confidence_band"):
        programme.add_upper_bound([("band", key[2])], [key])
    rows = query("""
        select dimension, category, estimated_true_pairs, estimated_missed_links
        from linkage_missed_links where dimension = 'all'
    """)
    _add_cells(programme, ["true pairs", "missed"], rows)
    if rows:
        programme.add_equality(
            [("true pairs", *ALL), ("false", "outcome", "linked")],
            [("accepted", "outcome", "linked"), ("missed", *ALL)],
            is_exact=False,
        )
    for sides in (
        ["same_casualty", "different_casualty", "only_we_linked"],
        ["only_reference_linked", "neither_linked"],
    ):
        rows = query(
            f"select measure, records from linkage_reference_comparison where measure in {sides}"
        )
        programme.truth |= {("reference", measure): count for measure, count in rows}
        programme.add_equality([("reference", side) for side in sides], [], is_exact=False)


def _add_estimates(programme, query):
    tables = {
        "unrecorded_admissions": {
            # A group with no estimate is still in the total, with nearly all its admissions.
            "unrecorded": "coalesce(estimate, admissions)",
            "mais3_plus": "mais3_plus_admissions",
            "mais3_plus unrecorded": "coalesce(mais3_plus_estimate, mais3_plus_admissions)",
        },
        "casualty_admission_rates": {"casualties": "casualties", "admitted": "estimated_admitted"},
        "work_admissions": {"work": "weighted_work_admissions", "linked work": "work_admissions"},
    }
    for table, columns in tables.items():
        rows = query(f"select dimension, category, {', '.join(columns.values())} from {table}")
        _add_cells(programme, columns, rows)
        for name in columns:
            programme.add_totals(name, is_exact=False)
    programme.known.update(programme.select("casualties"))
    for name, whole in {
        "unrecorded": "admissions",
        "mais3_plus": "admissions",
        "mais3_plus unrecorded": "mais3_plus",
        "admitted": "casualties",
        "linked work": "linked",
    }.items():
        programme.add_subset(name, whole)
    if ("mais3_plus", *ALL) in programme.truth:
        programme.add_equality([("mais3_plus", *ALL)], [("admissions", "mais", "3_or_more")])
    if ("admitted", *ALL) in programme.truth:
        programme.add_equality([("admitted", *ALL)], [("true pairs", *ALL)], is_exact=False)


def _add_outcomes(programme, query):
    measures = {"links": "true", **OUTCOMES}
    rows = query(f"""
        select
            unnest(['all', 'year', 'injury_based_reporting']),
            unnest(['all', admission_year::varchar, coalesce(
                ['not_injury_based', 'injury_based'][is_injury_based::integer + 1], 'unknown'
            )]),
            police_severity,
            {", ".join(f"({condition}) is true" for condition in measures.values())}
        from admission_details where is_in_rates and is_linked
    """)
    for dimension, category, severity, *flags in rows:
        # Fatal and serious are published apart only in the total.
        severities = [severity] * (dimension == "all" or severity == "slight")
        for each in severities + ["fatal_or_serious"] * (severity != "slight"):
            for measure, flag in zip(measures, flags, strict=True):
                key = (f"{each} {measure}", dimension, category)
                programme.truth[key] = programme.truth.get(key, 0) + flag

    def select_sides(measure, group=ALL):
        return [(f"{side} {measure}", *group) for side in ("fatal_or_serious", "slight")]

    for measure in measures:
        for severity in ("fatal_or_serious", *SEVERITIES):
            programme.add_totals(f"{severity} {measure}")
            if measure != "links":
                programme.add_subset(f"{severity} {measure}", f"{severity} links")
        parts = [(f"{severity} {measure}", *ALL) for severity in ("fatal", "serious")]
        programme.add_equality(parts, [(f"fatal_or_serious {measure}", *ALL)])
    for severity in ("fatal_or_serious", *SEVERITIES):
        for name, *group in programme.select(f"{severity} mais3_plus"):
            programme.add_upper_bound([(f"{severity} low", *group)], [(name, *group)])
            programme.add_upper_bound([(name, *group)], [(f"{severity} high", *group)])
    for key in [("linked", *ALL), *programme.select("linked", "year")]:
        programme.add_equality(select_sides("links", key[1:]), [key])
    programme.add_equality(select_sides("mais3_plus"), [("linked", "mais", "3_or_more")])
    short_stays = [("linked", "length_of_stay", days) for days in "01"]
    programme.add_equality(select_sides("short_stay"), short_stays, is_exact=False)
    [[band]] = query(
        "select arg_min(confidence_band, band_order) from linkage_band_counts where is_linked"
    )
    programme.add_equality([("from band", "slight", band)], [("slight links", *ALL)])
    programme.add_equality([("from band", "mais3_plus", band)], [("linked", "mais", "3_or_more")])


def _add_flow(programme, query):
    rows = query("""
        select outcome, sum(records) from record_flow
        where kind = 'hes_episodes' and outcome not in (
            'outside_police_area', 'no_postcode_column', 'missing_age_or_sex', 'no_candidates',
            'below_threshold', 'low_confidence', 'linked'
        ) group by all
        union all
        select if(is_in_rates, 'searched for: traffic', if(
            is_in_police_area or is_linked, 'searched for: not traffic', 'outside police area'
        )), count(*)
        from linkage_quality.linkage_admission_groups group by all
    """)
    [[total]] = query("select sum(records) from record_flow where kind = 'hes_episodes'")
    if remainder := total - sum(count for _, count in rows):
        rows.append(("no postcode column", remainder))
    programme.truth |= {("flow", to_code(outcome)): int(count) for outcome, count in rows}
    programme.nonempty.update(programme.select("flow"))
    programme.add_equality(programme.select("flow"), [], is_exact=False)
    programme.add_equality([("flow", "searched_for:_traffic")], [("admissions", *ALL)])
    not_traffic, accepted = ("flow", "searched_for:_not_traffic"), ("accepted", "outcome", "linked")
    programme.add_upper_bound([accepted], [("linked", *ALL), not_traffic])
    if not_traffic not in programme.truth:
        programme.add_equality(
            [("unrecorded", *ALL), ("missed", *ALL)],
            [("unlinked", *ALL), ("false", "outcome", "linked")],
            is_exact=False,
        )


def _get_cell_keys(file_stem, row):
    """Map each count column of one CSV row to its cell. An unknown file is an error."""
    group = (row.get("dimension"), to_code(row.get("category")))
    severity = to_code(row.get("police_severity"))

    def in_group(**names):
        return {column: (name, *group) for column, name in names.items()}

    match re.sub("_by_.*", "", file_stem):
        case "linkage_rates":
            return in_group(admissions="admissions", linked="linked")
        case "clinical_severity":
            return {name: (name, "mais", group[1]) for name in ("admissions", "linked")}
        case "unrecorded_admissions":
            return in_group(admissions="admissions", estimate="unrecorded")
        case "unrecorded_admissions_mais3_plus":
            return in_group(admissions="mais3_plus", estimate="mais3_plus unrecorded")
        case "casualty_admission_rates":
            return in_group(estimate="admitted")
        case "admissions_involving_work":
            return in_group(estimate="work", linked_estimate="linked work")
        case "police_severity_outcomes" | "mais3_plus":
            ends = ("low", "high") if row["measure"] == "mais3_plus" else ()
            names = {"linked": "links", "admissions": row["measure"]} | {end: end for end in ends}
            return in_group(**{column: f"{severity} {name}" for column, name in names.items()})
        case "linkage_bands":
            return {"admissions": ("band", group[1])}
        case "linkage_scores":
            return {"admissions": ("score", float(row["score_up_to"] or "nan"))}
        case "linkage_false_links":
            group = (group[0], group[1].removeprefix("all_counted_as_"))
            return in_group(accepted_links="accepted", estimated_false_links="false")
        case "linkage_missed_links":
            group = ALL
            return in_group(estimated_true_pairs="true pairs", estimated_missed_links="missed")
        case "linkage_sensitivity":
            whole = ("from band", "linked", row["lowest_band"])
            return {
                "admissions": ("from band", row["measure"], row["lowest_band"]),
                "denominator": ("admissions", *ALL) if row["measure"] == "linked" else whole,
            }
        case "linkage_reference_comparison":
            return {"admissions": ("reference", group[1])}
        case "record_flow":
            is_police = row["kind"] in ("collisions", "vehicles", "casualties")
            return {} if is_police else {"records": ("flow", to_code(row["outcome"]))}
        # These hold no count of patients but those of other files.
        case "linkage_balance" | "linkage_clerical_review" | "input_files" | "run_record":
            return {}
    raise AssertionError(f"The audit has no model of {file_stem}.csv")


def read_export(programme, csv_directory, rounding_base=5):
    """Record in `programme` which cells the CSV files show and which they suppress."""
    for path in sorted(csv_directory.glob("*.csv")):
        if path.name.startswith("work_"):
            continue
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            for column, key in _get_cell_keys(path.stem, row).items():
                if row[column]:
                    error = abs(int(row[column]) - programme.truth.get(key, 0))
                    assert error <= rounding_base // 2 + 1, (path.name, key)
                    programme.known.add(key)
                elif row["is_suppressed"] == "true":
                    programme.suppressed.add(key)
            # A limit or a share would reveal what its row suppresses.
            if row.get("is_suppressed") == "true":
                derived = "^(?!dft_).*(lower|upper|low|high|share|rate|difference)$"
                assert not [name for name in row if re.match(derived, name) and row[name]], (
                    path.name
                )
