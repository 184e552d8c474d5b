"""`python -m road_casualties`, for machines where pip's scripts are not on the path."""

from road_casualties.cli import main

main()
