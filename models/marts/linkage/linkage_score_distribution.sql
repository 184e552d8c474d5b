{%- set widths = {'score': 1, 'margin': 1, 'match_probability': 0.05} %}

with bins as (
    {%- for measure, width in widths.items() %}
        select
            '{{ measure }}' as measure,
            -- A bin holds its upper edge, as thresholds are strict. Ties have their own bin.
            (ceil({{ measure }} / {{ width }}) * {{ width }})::decimal(9, 2) as up_to,
            (up_to - {{ width }})::decimal(9, 2) as above,
            is_accepted,
            is_linked
        from {{ ref('linkage_admission_groups') }}
        where is_in_rates and {{ measure }} is not null
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    measure,
    above,
    up_to,
    count(*) as admissions,
    count(*) filter (is_accepted) as accepted,
    count(*) filter (is_linked) as linked,
    {{ provenance_columns() }}
from bins
group by measure, above, up_to
