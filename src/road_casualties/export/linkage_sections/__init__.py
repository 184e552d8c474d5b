"""The sections of the linkage report. Every hospital figure is from a publication model."""
