with facts as (
    select
        *,
        {{ is_simulated('stats19') }} as is_simulated,
        not exists (
            from {{ ref('work_area_coverage') }} as coverage
            where coverage.area_type = 'total' and not coverage.is_covered
        ) as is_national,
        exists (from {{ ref('work_merged_other') }}) as has_merged_other
    from {{ ref('work_settings') }}
)

select
    is_simulated,
    is_national,
    work_model_source = 'auto' and work_model = 'logistic' and not is_simulated
        as is_national_model_allowed,
    case
        when work_model_file is not null then 'saved'
        when work_model_source != 'auto' then work_model_source
        when is_national_model_allowed and (has_merged_other or not is_national) then 'national'
        else 'input'
    end as model_source
from facts
