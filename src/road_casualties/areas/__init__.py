"""The optional files in `areas/`: population, traffic and boundaries."""
