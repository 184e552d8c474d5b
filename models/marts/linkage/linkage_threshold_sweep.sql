with current_thresholds as (
    select
        level,
        weight
    from {{ ref('linkage_level_weights') }}
    where part = 'threshold'
),

reference as (
    select reference.*
    from {{ ref('linkage_reference') }} as reference
    inner join {{ ref('linkage_admissions') }} as admissions using (admission_row)
    where admissions.is_in_police_dates and admissions.has_postcode_column
),

best_pairs as (
    select
        links.score,
        links.has_police_postcode,
        coalesce(links.casualty_row = reference.reference_row, false) as is_match
    from reference
    inner join {{ ref('linkage_scored_links') }} as links using (admission_row)
),

counts as (
    {% set thresholds -%}
        select range / 2 from range(33) union select weight from current_thresholds
    {%- endset %}
    {{ count_links_by_threshold('best_pairs', thresholds) }}
),

totals as (
    select count(*) filter (is_reference_linked) as reference_links from reference
    having count(*) > 0
)

select
    with_postcode.threshold as threshold_with_postcode,
    without_postcode.threshold as threshold_without_postcode,
    ('with_postcode', threshold_with_postcode) in (from current_thresholds)
    and ('without_postcode', threshold_without_postcode) in (from current_thresholds) as is_current,
    with_postcode.agreeing + without_postcode.agreeing as agreeing_links,
    with_postcode.disagreeing + without_postcode.disagreeing as disagreeing_links,
    totals.reference_links - agreeing_links as missed_links,
    agreeing_links / nullif(agreeing_links + disagreeing_links, 0) as precision,
    agreeing_links / nullif(totals.reference_links, 0) as recall,
    'published' as linkage_method,
    {{ is_simulated('linkage') }} as is_simulated
from counts as with_postcode
cross join counts as without_postcode
cross join totals
where with_postcode.has_police_postcode and not without_postcode.has_police_postcode
