select
    predictor,
    level,
    component_number,
    loading
from {{ ref('work_model_loadings') }}
