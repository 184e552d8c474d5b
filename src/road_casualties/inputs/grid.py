"""Latitude and longitude from the National Grid."""

import pyarrow


def add_latitude_and_longitude(positions: pyarrow.Table) -> pyarrow.Table:
    """Convert `easting` and `northing` to WGS84, to within a few metres."""
    latitude: object = []
    longitude: object = []
    if positions.num_rows:
        # Most inputs need no conversion, and so need not wait for this import.
        from pyproj import Transformer

        latitude, longitude = Transformer.from_crs("EPSG:27700", "EPSG:4326").transform(
            positions["easting"].to_pylist(), positions["northing"].to_pylist()
        )
    return positions.append_column(
        "latitude", pyarrow.array(latitude, pyarrow.float64())
    ).append_column("longitude", pyarrow.array(longitude, pyarrow.float64()))
