"""The settings of data/demo. Rewrite it with `python -m road_casualties.simulate.demo`."""

from .run import PathInput, Summary, simulate

NORTH_YORKSHIRE, SOUTH_YORKSHIRE, HUMBERSIDE = 12, 14, 16


def write_demo(output_directory: PathInput) -> Summary:
    return simulate(
        output_directory,
        scale=0.127,
        years=range(2021, 2025),
        forces=[NORTH_YORKSHIRE, SOUTH_YORKSHIRE, HUMBERSIDE],
        admissions_per_casualty=0.5,
        reference_share=0.3,
    )


if __name__ == "__main__":
    print(write_demo("data/demo"))
