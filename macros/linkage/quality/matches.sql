{% macro match_terms(pairs) -%}
    {{ pairs }}.expected_matches + {{ pairs }}.unblocked_matches as matches,
    {{ pairs }}.unblocked_matches,
    {{ pairs }}.local_bound,
    if({{ pairs }}.is_link, 0, {{ pairs }}.expected_matches) as missed_candidates,
    if({{ pairs }}.is_same_home_area, 0, {{ pairs }}.expected_matches) as weak_evidence_matches,
    missed_candidates * (1 - missed_candidates) + {{ pairs }}.unblocked_matches as missed_variance,
    if({{ pairs }}.is_link, {{ pairs }}.expected_matches * (1 - {{ pairs }}.expected_matches), 0) as link_variance
{%- endmacro %}


{% macro sum_match_terms(condition=none) -%}
    {%- for name in [
        'matches', 'unblocked_matches', 'local_bound', 'missed_candidates', 'weak_evidence_matches',
        'missed_variance', 'link_variance',
    ] %}
        coalesce({{ exact_sum('if(' ~ condition ~ ', ' ~ name ~ ', 0)' if condition else name) }}, 0)
            as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{% macro squared_match_allowance() -%}
    (pow(0.15 * missed_candidates, 2) + pow(0.5 * unblocked_matches, 2) + pow(0.1 * weak_evidence_matches, 2))
{%- endmacro %}


{% macro estimate_matches(side=none) -%}
    {%- set one_sided = {'-': 'local_bound', '+': 'unseen_share * matches'} -%}
    {%- if side -%}
        {{ count_limit(
            '(matches + outflow)',
            'missed_variance + link_variance + outflow',
            squared_match_allowance() ~ ' + pow(outflow, 2)' ~ ' + pow(' ~ one_sided[side] ~ ', 2)',
            side
        ) }}
    {%- else -%}
        (matches + outflow)
    {%- endif -%}
{%- endmacro %}


{% macro unseen_outflow_share() -%}
    (
        select if(
            count(distinct police_force_area) filter (has_police_data and police_force_area like 'E%')
            < 0.9 * (select count(*) from {{ ref('police_forces') }} where country = 'England')
            and sum(if(has_police_data, admissions, 0)) > sum(admissions) / 2,
            0.1,
            0
        )
        from {{ ref('linkage_area_coverage') }}
    )
{%- endmacro %}


{% macro findings_null_reason(scope_column) -%}
    coalesce(
        (select {{ scope_column }} from {{ ref('linkage_rate_scope') }}),
        case
            when (select learned_status from {{ ref('selected_method') }}) not in ('fitted', 'loaded')
                then 'no_match_probabilities'
            when dimension in ('age', 'sex') and category = 'unknown' then 'missing_age_or_sex'
        end
    )
{%- endmacro %}
