with compared as (
    select
        links.is_accepted,
        reference.is_reference_linked,
        links.casualty_row = reference.reference_row as is_same,
        reference.reference_row is not null as is_casualty_found
    from {{ ref('linkage_reference') }} as reference
    left join {{ ref('linkage_admission_groups') }} as links using (admission_row)
),

counts as (
    select
        count(is_accepted) as compared,
        count(*) filter (not is_accepted and not is_reference_linked) as neither_linked,
        count(*) filter (not is_accepted and is_reference_linked) as only_reference_linked,
        count(*) filter (is_accepted and not is_reference_linked) as only_we_linked,
        count(*) filter (is_accepted and is_reference_linked) as both_linked,
        count(*) filter (is_accepted = is_reference_linked) as agreement,
        count(*) filter (is_same) as same_casualty,
        count(*) filter (is_accepted and is_reference_linked and is_same is not true)
            as different_casualty,
        count(*) filter (is_accepted is null) as admission_not_in_linkage,
        count(*) filter (is_reference_linked and not is_casualty_found) as casualty_not_in_linkage
    from compared
    having count(*) > 0
),

measures as (
    {%- for measure in [
        'compared', 'neither_linked', 'only_reference_linked', 'only_we_linked', 'both_linked',
        'agreement', 'same_casualty', 'different_casualty', 'admission_not_in_linkage',
        'casualty_not_in_linkage',
    ] %}
        select
            {{ loop.index }} as measure_order,
            '{{ measure }}' as measure,
            {{ measure }} as records,
            {%- set denominator = 'both_linked' if measure.endswith('casualty') else 'compared' %}
            {{ 'null' if 'not_in' in measure else denominator }} as denominator
        from counts
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    measures.measure_order,
    measures.measure,
    measures.records,
    round(measures.records / nullif(measures.denominator, 0), 4) as share,
    dft.records as dft_records,
    dft.share as dft_share,
    {{ provenance_columns() }}
from measures
left join {{ ref('dft_linkage_figures') }} as dft
    on dft.figure = 'reference' and measures.measure = dft.category
