"""The propensity model: the probability that an admission links, given its hospital record."""

import pandas as pd
import pyarrow as pa
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder
from threadpoolctl import threadpool_limits

TERMS = pa.schema({"dimension": pa.string(), "category": pa.string(), "log_odds": pa.float64()})
# Where every admission links, this gives each a probability of 1 to six decimals.
CERTAIN_LOG_ODDS = 20.0


def fit_terms(cells: pd.DataFrame) -> pa.Table:
    """Fit a logistic regression of `is_linked` on every other column but the count, `admissions`.

    Returns a term per category, and the intercept as dimension `all`. The usual ridge penalty keeps
    a category with no link finite, and is negligible for a category of any useful size.
    """
    if cells["is_linked"].nunique() < 2:
        return pa.table([["all"], ["all"], [CERTAIN_LOG_ODDS]], schema=TERMS)
    cells = cells.sort_values(list(cells.columns))
    characteristics = cells.drop(columns=["is_linked", "admissions"])
    encoder = OneHotEncoder()
    # One thread adds in one order, so the terms repeat to the last digit.
    with threadpool_limits(1):
        fit = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(
            encoder.fit_transform(characteristics), cells["is_linked"], cells["admissions"]
        )
    names = [("all", "all")] + [
        (dimension, category)
        for dimension, categories in zip(characteristics, encoder.categories_, strict=True)
        for category in categories
    ]
    log_odds = [round(float(term), 6) for term in (*fit.intercept_, *fit.coef_[0])]
    return pa.table([*map(list, zip(*names, strict=True)), log_odds], schema=TERMS)
