"""A second generator of linkage inputs, sharing no code or error rate with the simulator.

Three towns on a grid, each with its own police force. The police round ages, swap characters and
often take one address for a whole family; admission can be a week late; a patient's age or sex may
be missing; and long stays have two episodes.

`python tests/python/second_generator.py DIRECTORY SEED` writes a dataset for each error profile.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from linkage_inputs import make_admission, make_casualty, write_inputs

SIDE = 120
LETTERS = "ABDEFGHJLN"
TOWNS = np.array([[30, 30], [85, 40], [60, 95]])
# STATS19 casualty type and class, and the ICD-10 code that goes with them.
USERS = [(0, 3, "V031"), (1, 1, "V134"), (5, 1, "V234"), (9, 1, "V435"), (9, 2, "V436")]
FAMILY_CAR = 3
# Each town's police force, its area code, and the first of a range of its real LSOA codes.
FORCES = [
    (13, "E23000010", "E01010568"),
    (20, "E23000014", "E01008881"),
    (62, "W15000003", "W01000736"),
]
ERROR_SCALES = {"low": 0.4, "typical": 1, "high": 1.6}


def get_position(cell):
    return round(52 + cell[0] * 0.005, 6), round(-2 + cell[1] * 0.008, 6)


def get_postcode(cell):
    row, column = cell
    outward = f"Q{LETTERS[row // 12]}{column // 10 + 1}"
    return f"{outward} {row % 12 // 2}{LETTERS[row % 2]}{LETTERS[column % 10]}"


@cache
def get_blocks():
    """Map each block of three by three cells to its nearest town and its index in that town."""
    blocks, counts = {}, [0] * len(TOWNS)
    for block in np.ndindex(SIDE // 3, SIDE // 3):
        town = np.hypot(*(TOWNS - np.array(block) * 3).T).argmin()
        blocks[block] = town, counts[town]
        counts[town] += 1
    return blocks


def get_force(cell):
    return FORCES[get_blocks()[cell[0] // 3, cell[1] // 3][0]]


def get_lsoa(cell, census=2011):
    """An LSOA is a block. In 2021 every third row of blocks was split in two."""
    town, index = get_blocks()[cell[0] // 3, cell[1] // 3]
    if census == 2021 and cell[0] // 3 % 3 == 0:
        return f"E018{town}{int(cell[1] % 3 > 0)}{index:03}"
    first_code = FORCES[town][2]
    return f"{first_code[:3]}{int(first_code[3:]) + index:06}"


def write_dataset(
    directory,
    seed=1,
    collision_count=5000,
    days=120,
    admitted=0.5,
    unrecorded_count=2000,
    error_scale=1,
    clustered_count=0,
    census=None,
    shuffle=False,
):
    """`census`, a pair for the hospital and the police, gives LSOAs in place of postcodes."""
    random = np.random.default_rng(seed)

    def has_error(rate):
        return random.random() < rate * error_scale

    def draw_nearby_cell(cell, cells):
        return tuple(np.clip(cell + random.laplace(0, cells, 2), 0, SIDE - 1).astype(int))

    def draw_person():
        home = draw_nearby_cell(TOWNS[random.integers(3)], 12)
        date = pd.Timestamp("2019-03-01") + pd.Timedelta(days=random.integers(days))
        return home, date, random.integers(len(USERS))

    def draw_age_and_sex():
        return int(min(random.gamma(4, 9), 95)), int(random.integers(1, 3))

    def add_admission(home, date, user, age, sex, is_serious, scene=None, cluster=None):
        scene = scene or draw_nearby_cell(home, 3 + 2 * user)
        hospital_force = get_force(home if random.random() < 0.3 else scene)[0]
        if has_error(0.06):
            home = draw_nearby_cell(TOWNS[random.integers(3)], 12)
        if has_error(0.1):
            user = random.integers(len(USERS))
        record = make_admission(
            len(admissions) + 1,
            ADMIDATE=f"{date:%Y-%m-%d}",
            STARTAGE="" if has_error(0.03) else age,
            SEX=0 if has_error(0.02) else sex,
            HOMEADD=get_postcode(home),
            CAUSE=USERS[user][2],
            DIAG_01="S720" if is_serious else "S008",
            SPELDUR=random.poisson(4 if is_serious else 1),
            DISMETH=4 if is_serious and random.random() < 0.03 else 1,
            PROVSPNOPS=f"S{len(admissions)}",
        )
        if census:
            del record["HOMEADD"]
            record[f"LSOA{census[0] % 100}"] = get_lsoa(home, census[0])
        spells.append(
            {
                "admission_id": record["EPIKEY"],
                "spell_id": record["PROVSPNOPS"],
                "cluster": cluster,
                "collision_police_force": get_force(scene)[0],
                "hospital_police_force": hospital_force,
                "residence_police_force": get_force(home)[0],
                "has_died": record["DISMETH"] == 4,
            }
        )
        if record["SPELDUR"] > 3 and random.random() < 0.6:
            later_episodes.append(record | {"EPIKEY": f"9{record['EPIKEY']:0>8}", "EPIORDER": 2})
            record |= {"SPELDUR": "", "DISMETH": 8}
        admissions.append(record)

    def draw_police_home(home, is_relative):
        if has_error(0.3) or (is_relative and random.random() < 0.4):
            return ""
        if has_error(0.08):
            home = draw_nearby_cell(home, 8)
        if census:
            return get_lsoa(home, census[1])
        text = get_postcode(home)
        return text[:-2] + text[-1] + text[-2] if has_error(0.1) else text

    casualties, admissions, later_episodes, truth, spells, collisions = ([] for _ in range(6))
    age_errors = np.array([0.2, 0.05]) * error_scale
    for number in range(collision_count):
        home, date, user = draw_person()
        scene = draw_nearby_cell(home, 3 + 2 * user)
        latitude, longitude = get_position(scene)
        collisions.append((home, date, user, scene))
        purpose = 1 if random.random() < 0.1 + 0.1 * user else 2
        hour = random.integers(24)
        for seat in range(random.integers(1, 5) if user == FAMILY_CAR else 1):
            (age, sex), is_serious = draw_age_and_sex(), random.random() < 0.3
            role = user + (seat > 0)
            record = make_casualty(
                number,
                collision_index=f"2019SIM{number:06}",
                date=f"{date:%d/%m/%Y}",
                time=f"{hour:02}:30",
                police_force=get_force(scene)[0],
                journey_purpose_of_driver=purpose,
                latitude=latitude,
                longitude=longitude,
                casualty_reference=seat + 1,
                casualty_type=USERS[role][0],
                casualty_class=USERS[role][1],
                sex_of_casualty=sex,
                age_of_casualty=random.choice(
                    [age, round(age / 5) * 5, -1], p=[1 - age_errors.sum(), *age_errors]
                ),
                casualty_severity=2 if is_serious else 3,
            )
            del record["casualty_postcode"]
            record["lsoa_of_casualty" if census else "casualty_postcode"] = draw_police_home(
                home, seat
            )
            casualties.append(record)
            if random.random() < admitted * (1.5 if is_serious else 0.2):
                delay = random.integers(2, 8) if has_error(0.08) else int(hour > 19)
                add_admission(
                    home, date + pd.Timedelta(days=delay), role, age, sex, is_serious, scene
                )
                truth.append((str(len(admissions)), record["collision_index"], 1, seat + 1))
    for _ in range(unrecorded_count):
        add_admission(*draw_person(), *draw_age_and_sex(), random.random() < 0.4)
    # Unrecorded patients from a recorded collision, half of whom share a casualty's home.
    for index in random.choice(len(collisions), clustered_count):
        home, date, user, scene = collisions[index]
        home = home if random.random() < 0.5 else draw_nearby_cell(scene, 4)
        add_admission(home, date, user, *draw_age_and_sex(), False, scene, "passenger")
    admissions += later_episodes

    cells = [(row, column) for row in range(SIDE) for column in range(SIDE)]
    postcodes = pd.DataFrame(map(get_position, cells), columns=["lat", "long"])
    postcodes = postcodes.assign(
        pcds=list(map(get_postcode, cells)),
        lsoa11=list(map(get_lsoa, cells)),
        pfa=[get_force(cell)[1] for cell in cells],
    )
    if shuffle:
        random.shuffle(casualties)
        random.shuffle(admissions)
    write_inputs(directory, casualties, admissions, [] if census else postcodes.to_dict("records"))
    if census:
        codes = pd.concat(
            postcodes.assign(LSOACD=[get_lsoa(c, year) for c in cells]) for year in (2011, 2021)
        )
        centres = codes.groupby("LSOACD").agg(
            latitude=("lat", "mean"), longitude=("long", "mean"), lsoa11cd=("lsoa11", "first")
        )
        (directory / "postcodes").mkdir()
        centres.to_csv(directory / "postcodes" / "centres.csv")
    (directory / "truth").mkdir()
    key = ["admission_id", "collision_index", "vehicle_reference", "casualty_reference"]
    pd.DataFrame(truth, columns=key).to_csv(directory / "truth" / "links.csv", index=False)
    pd.DataFrame(spells).to_csv(directory / "truth" / "spells.csv", index=False)
    return directory


if __name__ == "__main__":
    for seed, (profile, scale) in enumerate(ERROR_SCALES.items(), int(sys.argv[2])):
        directory = Path(sys.argv[1], f"second-{profile}-{seed}")
        write_dataset(
            directory,
            seed,
            15000,
            360,
            unrecorded_count=6000,
            error_scale=scale,
            clustered_count=600,
        )
