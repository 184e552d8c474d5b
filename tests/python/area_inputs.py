"""Small files with invented figures, in the layouts of the files that `areas/` holds."""

import json

POPULATION = """\
areacd,areanm,indicator,period,sex,observation,unit
E08000019,Sheffield,Population count,2024-06-30,All,582493,Persons
E08000019,Sheffield,Population count,2023-06-30,All,573250,Persons
E08000019,Sheffield,Population count - Male,2024-06-30,Male,290001,Persons
E08000019,Sheffield,Percentage of the population aged 65+,2024-06-30,All,17.25,%
E06000010,"Kingston upon Hull, City of",Population count,2024-06-30,All,275401,Persons
"""
TRAFFIC = """\
TRA8905: Motor traffic (vehicle kilometres) for selected vehicle types
Vehicle,Local Authority or Region Code,Local Authority,Units,2020 [note 10],2024
Light Commercial Vehicles,E08000019,Sheffield,Million vehicle kilometres,[x],1609.344
Heavy Goods Vehicles,E08000019,Sheffield,Million vehicle kilometres,80.4672,160.9344
"""
# Two unit squares that share arc 0, which the second follows in reverse.
TOPOLOGY = json.dumps(
    {
        "type": "Topology",
        "transform": {"scale": [0.5, 0.25], "translate": [-2, 53]},
        "arcs": [
            [[2, 0], [0, 4]],
            [[2, 4], [-2, 0], [0, -4], [2, 0]],
            [[2, 0], [2, 0], [0, 4], [-2, 0]],
        ],
        "objects": {
            "ltla": {
                "geometries": [
                    {"type": "Polygon", "arcs": [[0, 1]], "properties": {"areacd": "E08000019"}},
                    {
                        "type": "MultiPolygon",
                        "arcs": [[[-1, 2]]],
                        "properties": {"areacd": "E08000018"},
                    },
                ]
            },
            "utla": {"geometries": []},
        },
    },
    indent=1,
)
