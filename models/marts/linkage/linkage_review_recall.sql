with strata as (
    select
        *,
        unnest(['accepted', 'linked']) as links_in,
        unnest([is_accepted, is_linked]) as is_found
    from {{ ref('linkage_review_strata') }}
    where stratum is not null
),

matches as (
    select
        links_in,
        count(match_share) = count(*) as is_every_stratum_reviewed,
        {%- for name, condition in {'found': 'is_found', 'missed': 'not is_found'}.items() %}
            coalesce({{ ordered_sum('pairs * match_share') }} filter ({{ condition }}), 0)
                as {{ name }},
            {%- for side, sign in {'lower': '-', 'upper': '+'}.items() %}
                greatest({{ name }} {{ sign }} coalesce(sqrt(
                    {{ ordered_sum('pow(pairs * ' ~ side ~ '_margin, 2)') }}
                    filter ({{ condition }})
                ), 0), 0) as {{ name }}_{{ side }},
            {%- endfor %}
        {%- endfor %}
        coalesce(sum(reviewed_pairs), 0)::bigint as reviewed_pairs
    from strata
    group by links_in
)

-- Each limit takes the less favourable limit of both counts, so the interval is conservative.
select
    links_in,
    reviewed_pairs,
    {%- for name, value in {
        'missed_links': 'missed',
        'recall': 'found / nullif(found + missed, 0)',
        'lower': 'found_lower / nullif(found_lower + missed_upper, 0)',
        'upper': 'found_upper / nullif(found_upper + missed_lower, 0)',
    }.items() %}
        if(is_every_stratum_reviewed, round({{ value }}, 4), null) as {{ name }},
    {%- endfor %}
    {{ provenance_columns() }}
from matches
