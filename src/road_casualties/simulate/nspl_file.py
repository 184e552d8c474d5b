"""Write a gazetteer in the layout of the NSPL."""

from pathlib import Path

import numpy as np

from .csv_files import write_csv
from .gazetteer import Gazetteer

NSPL_COLUMNS = (
    "pcd,pcd2,pcds,dointr,doterm,usertype,oseast1m,osnrth1m,osgrdind,oa11,cty,ced,laua,ward,"
    "hlthau,nhser,ctry,rgn,pcon,eer,teclec,ttwa,pct,nuts,park,lsoa11,msoa11,wz11,ccg,bua11,"
    "buasd11,ru11ind,oac11,lat,long,lep1,lep2,pfa,imd,calncv,stp"
)
COUNTRIES = {"E": "E92000001", "S": "S92000003", "W": "W92000004"}
ENGLISH_LSOA_COUNT = 32844
# Coprime to that count, so that consecutive LSOA codes get distinct, scattered deprivation ranks.
RANK_STRIDE = 20297


def write_postcodes(gazetteer: Gazetteer, path: Path) -> None:
    postcodes = gazetteer.postcodes
    outward, inward = postcodes["pcd"].str[:4], postcodes["pcd"].str[4:]
    metres = np.round(gazetteer.points * 1000).astype(int)
    lsoa_numbers = postcodes["lsoa11"].str[3:].astype("Int64")
    imd_ranks = lsoa_numbers * RANK_STRIDE % ENGLISH_LSOA_COUNT + 1
    filled = postcodes.assign(
        pcd2=outward + " " + inward,
        pcds=outward.str.rstrip() + " " + inward,
        oseast1m=metres[:, 0],
        osnrth1m=metres[:, 1],
        ctry=postcodes["lsoa11"].str[0].map(COUNTRIES),
        imd=imd_ranks.where(postcodes["lsoa11"].str[0] == "E"),
    ).rename(
        columns={
            "district": "laua",
            "latitude": "lat",
            "longitude": "long",
            "police_force_area": "pfa",
        }
    )
    write_csv(filled, path, NSPL_COLUMNS.split(","))
