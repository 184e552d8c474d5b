"""Unpenalised logistic regression on scikit-learn, warm-started by BFGS."""

import warnings

import numpy as np
from scipy import linalg, optimize, sparse
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from road_casualties.errors import UserError
from road_casualties.work.design import Design, Pooling, Term, choose_design
from road_casualties.work.model import Model
from road_casualties.work.predictors import CATEGORIES, EncodedPredictors

MINIMUM_PER_OUTCOME = 50
PILOT_RECORDS = 30_000
MAXIMUM_ITERATIONS = 100
MAXIMUM_BFGS_STEPS = 25
# On the largest element of the mean gradient.
TOLERANCE = 1e-8
# Represents the infinite coefficient of a level whose records all have one outcome.
LIMITING_COEFFICIENT = {"always_work": 30.0, "never_work": -30.0}
# A larger standard error indicates separation: the estimate is diverging.
SEPARATED_STANDARD_ERROR = 50


def fit_model(records: EncodedPredictors, is_work: np.ndarray, pooling: Pooling) -> Model:
    """Fit DfT's model, with the covariance of its coefficients."""
    check_training_size(is_work)
    # One thread, since sums in BLAS depend on how the work is split.
    with threadpool_limits(1):
        design, records, is_work, _ = _prepare_design(records, is_work, pooling)
        start = _fit_pilot_log_odds(design, records, is_work)
        while True:
            design, coefficients = _maximise_likelihood(
                design, records, is_work, start, is_final=True
            )
            covariance = _compute_covariance(design, records, coefficients)
            separated = _find_separated_level(design, covariance)
            if separated is None:
                return Model(design, coefficients.round(10), covariance)
            design = design.set_treatment([separated], "separated")


def refit_model(
    records: EncodedPredictors, is_work: np.ndarray, pooling: Pooling, start: np.ndarray
) -> Model:
    """Refit on part of the training set, from the full fit's log odds. No covariance."""
    with threadpool_limits(1):
        design, records, is_work, kept = _prepare_design(records, is_work, pooling)
        design, coefficients = _maximise_likelihood(
            design, records, is_work, start[kept], is_final=False
        )
    return Model(design, coefficients.round(10), np.empty((0, 0)))


def check_training_size(is_work: np.ndarray) -> None:
    work = int(is_work.sum())
    if min(work, len(is_work) - work) < MINIMUM_PER_OUTCOME:
        raise UserError(
            f"The training set has {work} work and {len(is_work) - work} non-work records; the"
            f" minimum is {MINIMUM_PER_OUTCOME} of each. It holds known purposes in the chosen"
            " years (work_first_year, work_last_year), and under the 2011 specification only CRASH"
            " records from force-years that actively use Other. Add years or forces, or set"
            " work_model_source to national."
        )


def _prepare_design(
    records: EncodedPredictors, is_work: np.ndarray, pooling: Pooling
) -> tuple[Design, EncodedPredictors, np.ndarray, np.ndarray]:
    """Choose the design, and remove the records of levels that have a single outcome.

    The likelihood is greatest when such a level's coefficient is infinite, and its records then
    carry no information on any other. Removing them can leave further levels with a single outcome.

    A rare level that is kept only to keep its predictor has too few records to justify that limit,
    so it gets one pseudo-observation with the other outcome.
    """
    tables = records.tabulate_outcomes(is_work)
    design, kept = choose_design(tables, pooling), np.arange(len(records))
    while single_outcome := _find_single_outcome_level(design, tables):
        term, treatment = single_outcome
        is_level = records.get_column(term.predictor) == term.level
        is_rare = design.levels[term].records < pooling.level_minimum_records
        if is_rare and term.predictor != "police_force":
            rows = np.append(np.arange(len(records)), is_level.argmax())
            is_work = np.append(is_work, treatment == "never_work")
        else:
            design = design.set_treatment([term], treatment)
            rows = np.flatnonzero(~is_level)
            is_work = is_work[rows]
        records, kept = records.take(rows), kept[rows]
        tables = records.tabulate_outcomes(is_work)
    if is_work.all() or not is_work.any():
        raise UserError(
            "The fit cannot converge: the predictors separate work from non-work journeys"
            " completely. Check the journey purpose column."
        )
    return design, records, is_work, kept


def _find_single_outcome_level(
    design: Design, tables: dict[str, tuple[np.ndarray, ...]]
) -> tuple[Term, str] | None:
    for name in CATEGORIES:
        for value, count, work in zip(*tables[name], strict=True):
            term = Term(name, int(value))
            if work in (0, count) and design.levels[term].treatment == "fitted":
                return term, "always_work" if work else "never_work"
    return None


def _get_fixed_coefficients(design: Design) -> np.ndarray:
    """Each term's fixed coefficient, or 0 for the terms that the solver is free to choose."""
    treatments = {term: level.treatment for term, level in design.levels.items()}
    return np.array([LIMITING_COEFFICIENT.get(treatments.get(t, ""), 0.0) for t in design.terms])


def _fit_pilot_log_odds(
    design: Design, records: EncodedPredictors, is_work: np.ndarray
) -> np.ndarray:
    """A starting point from a sample. Its small penalty handles levels absent from the sample."""
    step = max(len(records) // PILOT_RECORDS, 1)
    sample = np.concatenate([np.flatnonzero(rows)[::step] for rows in (is_work, ~is_work)])
    basis_matrix = design.get_basis_matrix(records)
    pilot = LogisticRegression(alpha=0.1, solver="newton-cholesky", fit_intercept=False, tol=1e-2)
    pilot.fit(records.take(sample).indicators @ basis_matrix, is_work[sample])
    return records.indicators @ (basis_matrix @ pilot.coef_[0])


def _maximise_likelihood(
    design: Design,
    records: EncodedPredictors,
    is_work: np.ndarray,
    start: np.ndarray,
    is_final: bool,
) -> tuple[Design, np.ndarray]:
    """The design without collinear terms, and its maximum-likelihood coefficients."""
    start = start.clip(-10, 10)
    probabilities = expit(start)
    weights = probabilities * (1 - probabilities)
    basis_matrix = design.get_basis_matrix(records)
    information = records.compute_information(basis_matrix, weights)
    terms = design.terms
    design = design.set_treatment(_find_collinear_terms(design, information), "collinear")
    coefficients = _get_fixed_coefficients(design)
    free = coefficients == 0
    columns = np.array([terms.index(term) for term in design.terms])[free]
    basis_matrix, inverse = (
        basis_matrix[:, columns],
        np.linalg.inv(information[columns][:, columns]),
    )

    initial = inverse @ (basis_matrix.T @ (records.indicators.T @ (weights * start)))
    coefficients[free], has_converged = _run_bfgs(records, basis_matrix, is_work, initial, inverse)
    # The published fit is scikit-learn's. A fold needs it only if BFGS did not converge.
    if is_final or not has_converged:
        coefficients[free] = _run_newton(records, basis_matrix, is_work, coefficients[free])
    return design, coefficients


def _run_bfgs(
    records: EncodedPredictors,
    basis_matrix: np.ndarray,
    is_work: np.ndarray,
    start: np.ndarray,
    inverse_information: np.ndarray,
) -> tuple[np.ndarray, bool]:
    """Return the coefficients and whether they converged, or `start` if the steps diverge.

    The step length is always 1. Near TOLERANCE the loss changes by less than its rounding error,
    so a line search fails there.
    """
    initial_scale = (inverse_information + inverse_information.T) * (len(records) / 2)
    inverse_hessian = optimize.BFGS(init_scale=initial_scale)
    inverse_hessian.initialize(len(start), "inv_hess")
    coefficients, gradient = start, _compute_gradient(start, records, basis_matrix, is_work)
    # SciPy applies `init_scale` only from the first update.
    step, initial_decrement = -initial_scale @ gradient, gradient @ initial_scale @ gradient
    for _ in range(MAXIMUM_BFGS_STEPS):
        if np.abs(gradient).max() <= TOLERANCE:
            return coefficients, True
        coefficients, previous_gradient = coefficients + step, gradient
        gradient = _compute_gradient(coefficients, records, basis_matrix, is_work)
        if not gradient @ initial_scale @ gradient < initial_decrement:
            return start, False
        inverse_hessian.update(step, gradient - previous_gradient)
        step = -inverse_hessian.dot(gradient)
    return coefficients, False


def _run_newton(
    records: EncodedPredictors, basis_matrix: np.ndarray, is_work: np.ndarray, start: np.ndarray
) -> np.ndarray:
    regression = LogisticRegression(
        alpha=0,
        solver="newton-cholesky",
        fit_intercept=False,
        tol=TOLERANCE,
        max_iter=MAXIMUM_ITERATIONS,
        warm_start=True,
    )
    regression.coef_ = start[None, :]
    with warnings.catch_warnings():
        # Warning filters are shared between dbt's threads, so convergence is checked below.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", linalg.LinAlgWarning)
        regression.fit(records.indicators @ sparse.csr_array(basis_matrix), is_work)
    gradient = np.abs(_compute_gradient(regression.coef_[0], records, basis_matrix, is_work)).max()
    if not gradient <= 10 * TOLERANCE:
        raise UserError(
            f"The fit did not converge in {MAXIMUM_ITERATIONS} iterations on {len(records)} records"
            f" (gradient {gradient:.1e}). Some predictors may all but separate work from non-work"
            " journeys: add records, or raise work_level_minimum_records."
        )
    return regression.coef_[0]


def _compute_gradient(
    coefficients: np.ndarray,
    records: EncodedPredictors,
    basis_matrix: np.ndarray,
    is_work: np.ndarray,
) -> np.ndarray:
    """Return the gradient of the mean negative log likelihood."""
    # In place, since this is the inner loop of every fit.
    values = records.indicators @ (basis_matrix @ coefficients)
    np.exp(values.clip(max=700, out=values), out=values)
    values += 1
    np.subtract(~is_work, np.reciprocal(values, out=values), out=values)
    return basis_matrix.T @ (records.indicators.T @ values) / len(values)


def _find_collinear_terms(design: Design, information: np.ndarray) -> list[Term]:
    """Terms that earlier terms determine, found by Gaussian elimination."""
    remainder = information.copy()
    sizes = remainder.diagonal().copy()
    collinear = []
    limits = _get_fixed_coefficients(design)
    # Unknown sex can coincide with missing age, and it is the missing-age indicator that stays.
    order = sorted(range(len(sizes)), key=lambda i: design.terms[i] == Term("sex_of_driver", -1))
    for i in order:
        term = design.terms[i]
        if limits[i]:
            continue
        if remainder[i, i] <= 1e-9 * sizes[i]:
            collinear.append(term)
        else:
            remainder -= np.outer(remainder[i], remainder[i]) / remainder[i, i]
    return collinear


def _compute_covariance(
    design: Design, records: EncodedPredictors, coefficients: np.ndarray
) -> np.ndarray:
    """The inverse of the information matrix. Fixed coefficients have none."""
    basis_matrix = design.get_basis_matrix(records)
    log_odds = records.indicators @ (basis_matrix @ coefficients)
    information = records.compute_information(basis_matrix, expit(log_odds) * expit(-log_odds))
    free = np.ix_(*[_get_fixed_coefficients(design) == 0] * 2)
    # Flooring the eigenvalues turns a singular direction into a huge variance, which is caught.
    eigenvalues, vectors = linalg.eigh(information[free])
    covariance = np.zeros_like(information)
    covariance[free] = (vectors / eigenvalues.clip(min=1e-12)) @ vectors.T
    return covariance


def _find_separated_level(design: Design, covariance: np.ndarray) -> Term | None:
    """A level that, with others, predicts some records perfectly and so has no finite estimate."""
    errors = np.sqrt(covariance.diagonal())
    terms = [t for t, e in zip(design.terms, errors, strict=True) if e > SEPARATED_STANDARD_ERROR]
    levels = [term for term in terms if term in design.levels]
    if terms and not levels:
        names = ", ".join(sorted({term.predictor for term in terms}))
        raise UserError(
            f"The fit cannot converge: work and non-work journeys are separated by {names}."
            " Check the journey purpose column, or add records."
        )
    # Without the missing-age indicator, its vehicles would be scored at the median age.
    return min(
        levels,
        key=lambda term: (term.predictor == "is_age_missing", design.levels[term].records),
        default=None,
    )
