{%- set measures = [
    'same_casualty', 'different_casualty', 'only_we_linked', 'only_reference_linked', 'neither_linked'
] %}

-- If the reference covers every admission, each side adds up to a figure that may be published.
with cells as (
    select
        measure as category,
        list_position({{ measures }}, measure) as category_order,
        category_order <= 3 as is_accepted,
        records as admissions
    from {{ ref('linkage_reference_comparison') }}
    where category_order is not null
),

safe as (
    {{ protected('cells', 'is_accepted', ['admissions']) }}
)

select
    *,
    {{ is_simulated('linkage') }} as is_simulated
from safe
