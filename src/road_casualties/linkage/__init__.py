"""Linkage quality in Python: the propensity model and the clerical review sheet."""
