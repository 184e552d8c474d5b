"""The notes that driving-for-work tables refer to."""

WORK_NOTES = {
    "work": (
        "A collision is work-related if at least one driver or rider in it was travelling as part "
        "of work. Commuting is not work. Everyone hurt in such a collision is counted, whether or "
        "not they were working. It does not mean that the working driver was at fault."
    ),
    "estimates": (
        "Police do not record the purpose of every journey. Each unknown journey counts as a "
        "fraction of a work journey, given by a model, so figures are estimates. They are rounded "
        "for display and may not add up."
    ),
    "intervals": (
        "The 95% confidence intervals are ours: DfT publishes none. They allow for error in the "
        "model and its adjustment factors, and for chance in the unknown journeys. They do not "
        "allow for unknown journeys differing from known ones, for collisions not reported to "
        "police, or for year-to-year chance in the number of collisions."
    ),
    "reliability": (
        "An estimate has low reliability if it rests on few records, has a wide interval, covers "
        "part of a year, depends on parts of the model with little training data, or is sensitive "
        "to how its police force records journey purpose."
    ),
    "vehicle_type": (
        "For casualties, the breakdown vehicle_type is the casualty's own vehicle, or the one that "
        "struck a pedestrian, whether or not it was working. For everyone hurt in collisions with "
        "a type of working vehicle, use working_vehicle_type, whose categories overlap."
    ),
    "severity": (
        "Forces that moved to injury-based reporting, from about 2016, record more injuries as "
        "serious. Adjusted figures allow for that. Figures as recorded should not be compared "
        "across forces or years."
    ),
    "chance": (
        "Comparisons of areas and years allow for chance in the number of collisions, as well as "
        "for unknown journeys. A difference is called higher or lower only if it is statistically "
        "significant at the 5% level, both under DfT's method and with every police force given "
        "the average recording practice. Among many comparisons, a few will pass that test by "
        "chance."
    ),
    "rates": (
        "Rates count casualties where the collision happened, including visitors and through "
        "traffic, so a rate per resident is high where few people live beside busy roads. Vehicle "
        "miles include journeys that were not for work. Population is from the Office for National "
        "Statistics (ONS), and traffic from DfT."
    ),
    "home": (
        "A casualty's home is the local authority of the neighbourhood (lower layer super output "
        "area) in DfT's open data. It is not known for homes in Scotland, or where police recorded "
        "no usable postcode. That is far commoner in some forces than in others, so counts by home "
        "should not be compared between areas."
    ),
    "costs": (
        "Costs are DfT's average value of preventing a collision of each severity (table RAS4001). "
        "Most of it is the value that people put on avoiding death and injury, and the rest is "
        "lost output, medical care, damage, policing and insurance. It is not a bill that any body "
        "pays. The confidence intervals do not allow for uncertainty in those values."
    ),
    "areas": (
        "Areas are where collisions happened, and every year is on current authority boundaries. A "
        "name ends in “(part)” where the input covers only part of the area."
    ),
}
