{%- set numeric_columns = ['age_years', 'length_of_stay_days', 'injury_diagnoses'] %}

with admissions as (
    select
        links.* exclude (admission_id),
        coalesce(weights.weight, 0) as weight
    from {{ ref('linkage_admission_groups') }} as links
    left join {{ ref('linkage_inverse_weights') }} as weights using (admission_id)
    where links.is_in_rates
),

counts as (
    {{ aggregate_by_dimension(
        'admissions',
        get_admission_characteristics(),
        'count(*) filter (is_linked) as linked, count(*) filter (not is_linked) as unlinked, '
        ~ 'sum(weight) as weighted'
    ) }}
),

-- A category is a variable that is 0 or 1, whose mean is its share.
means as (
    select
        dimension,
        category,
        linked / nullif(sum(linked) over categories, 0) as linked_mean,
        unlinked / nullif(sum(unlinked) over categories, 0) as unlinked_mean,
        (linked + unlinked) / sum(linked + unlinked) over categories as overall_mean,
        weighted / nullif(sum(weighted) over categories, 0) as weighted_linked_mean,
        linked_mean * (1 - linked_mean) + unlinked_mean * (1 - unlinked_mean) as variances
    from counts
    window categories as (partition by dimension)
    {%- for name in numeric_columns %}
        union all
        select
            '{{ name }}' as dimension,
            'mean' as category,
            avg({{ name }}) filter (is_linked) as linked_mean,
            avg({{ name }}) filter (not is_linked) as unlinked_mean,
            avg({{ name }}) as overall_mean,
            sum({{ name }} * weight) / nullif(sum(weight) filter ({{ name }} is not null), 0)
                as weighted_linked_mean,
            avg({{ name }} * {{ name }}) filter (is_linked) - pow(linked_mean, 2)
            + avg({{ name }} * {{ name }}) filter (not is_linked) - pow(unlinked_mean, 2)
                as variances
        from admissions
        having
            count({{ name }}) > 0
            {%- if name == 'length_of_stay_days' %}
                and {{ are_stays_known(name) }}
            {%- endif %}
    {%- endfor %}
)

select
    {{ group_columns() }},
    linked_mean,
    unlinked_mean,
    case
        when variances > 0 then (linked_mean - unlinked_mean) / sqrt(variances / 2)
    end as standardised_difference,
    overall_mean,
    weighted_linked_mean,
    {{ provenance_columns() }}
from means
