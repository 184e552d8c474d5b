"""Driving for work: the model of journey purpose, its validation, and variances."""
