"""The variances behind the intervals. The point estimates themselves are SQL."""
