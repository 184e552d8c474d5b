"""The learned linkage: a Fellegi-Sunter model fitted by EM, with one-to-one assignment."""
