"""The notes that the linkage's tables refer to."""

from road_casualties.export.formatting import Row
from road_casualties.export.results import Results

NOTES = {
    "linkage": (
        "A linkage rate is not a measure of how complete police records are: some admissions are "
        "outside their scope, and some true links are missed. DfT's rates are for England."
    ),
    "unrecorded": (
        "Admissions with no police record are not a measure of police completeness. Police "
        "statistics (STATS19) cover injury collisions on the public highway, and some admissions "
        "that hospitals code as traffic injuries are outside that scope. Areas and deprivation "
        "are those of the patient's home."
    ),
    "corrected": (
        "These estimates are ours: DfT publishes none. They are corrected for missed and false "
        "links, using the match probabilities of our learned method. The 95% confidence intervals "
        "allow for linkage error in these records, not for chance from year to year. Sentences "
        "round each estimate to the precision that its interval supports."
    ),
    "work_admissions": (
        "Each linked admission counts by the estimated probability that a driver or rider in its "
        "collision was travelling for work. The weighted figure stands for unlinked admissions "
        "too, through inverse probability weights."
    ),
    "user_tables": "This table was added by the publisher, and is not part of road-casualties.",
    "false_links": (
        "False links are our estimate, made without knowing which links are wrong, by "
        "linking again with dates shifted by whole weeks or, under the learned method, from its "
        "match probabilities. They cover non-traffic admissions too, and allow for unrecorded "
        "patients who live near a collision of the same day. DfT publishes no such figure."
    ),
}


def get_notes(results: Results, status: Row) -> dict[str, str]:
    settings = results.run_record
    below, base = int(settings["disclosure_suppress_below"]), int(settings["disclosure_round_to"])
    minimum = 0 if settings["disclosure_suppress_zero"] == "true" else 1
    suppression = (
        f"A row of hospital figures is suppressed if it holds or implies a count from {minimum} to "
        f"{below - 1}. Where subtraction might reveal it, in the same table or another, "
        "other rows are suppressed too, "
        "so a suppressed count is not always small."
        if below > minimum
        else "Suppression of small hospital counts was switched OFF for this build."
    )
    rounding = (
        f"Counts are rounded to the nearest {base}, totals separately, and rates come from the "
        "rounded counts."
        if base > 1
        else "Rounding was switched OFF for this build."
    )
    mais = (
        "MAIS is the highest Abbreviated Injury Scale score among a patient's injuries. Here it is "
        f"approximate: it comes from ICD-10 codes through the map "
        f"{status['clinical_map_version']}, "
        "and has had no clinical review. An injury with no score is indeterminate, never minor, "
        "and shares count such patients in the denominator. The low reading gives each code its "
        "lowest likely score. The high reading gives it the highest, and counts every unscored "
        "injury as serious."
    )
    return NOTES | {"mais": mais, "disclosure": f"{suppression} {rounding}"}
