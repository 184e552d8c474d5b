"""Fitting, simulation and reporting for the road-casualties dbt project."""
