"""Reading the input files: `manifest` lists and recognises them, and `records` loads one kind."""
