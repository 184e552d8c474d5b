{%- set records = {'casualty': 'casualty_row', 'runner_up': 'runner_up_row'} %}
{%- set compared = ['age', 'sex', 'road_user', 'casualty_class', 'has_other_vehicle'] %}

-- A hash of the identifier draws the sample, so it does not depend on the order of the input.
with sample as (
    select
        candidates.*,
        admissions.admission_id,
        count(*) over (partition by candidates.stratum) as stratum_size,
        md5(vars.linkage_review_seed || ' ' || admissions.admission_id) as draw
    from {{ ref('linkage_review_candidates') }} as candidates
    inner join {{ ref('linkage_admissions') }} as admissions using (admission_row)
    cross join {{ ref('linkage_settings') }} as vars
    where {{ var('linkage_review_sheet') is not none }}
    qualify
        row_number() over (partition by candidates.stratum order by draw)
        <= vars.linkage_review_per_band
)

select
    2 as format_version,
    null::varchar as is_match,
    sample.admission_id,
    casualty.collision_index,
    casualty.vehicle_reference,
    casualty.casualty_reference,
    admission.admission_date,
    {%- for name in records %}
        {{ name }}.collision_date as {{ name }}_date,
        {{ name }}.collision_hour as {{ name }}_hour,
    {%- endfor %}
    {%- for column in compared %}
        {%- for name in ['admission'] + records | list %}
            {{ name }}.{{ column }} as {{ name }}_{{ column | replace('casualty_', '') }},
        {%- endfor %}
    {%- endfor %}
    admission.length_of_stay_days,
    admission.injury_count,
    {%- for name in records %}
        {{ name }}.casualty_severity as {{ name }}_police_severity,
        levenshtein(admission.postcode, {{ name }}.postcode) as {{ name }}_postcode_edits,
        round({{ great_circle_miles('admission', name) }}) as {{ name }}_miles_from_home,
    {%- endfor %}
    casualty.collision_index = runner_up.collision_index as is_runner_up_in_same_collision,
    {%- if not var('linkage_review_blind') %}
        sample.score,
        sample.margin,
        round(sample.match_probability, 4) as match_probability,
        sample.stratum as review_band,
        round(sample.stratum_size / count(*) over (partition by sample.stratum), 6)
            as sampling_weight,
    {%- endif %}
    {{ is_simulated('linkage') }} as is_simulated,
    -- Shuffled, so that the order does not reveal the stratum.
    row_number() over (order by md5(sample.draw)) as sheet_row
from sample
inner join {{ ref('linkage_admissions') }} as admission using (admission_row)
{%- for name, row in records.items() %}
    left join {{ ref('linkage_casualties') }} as {{ name }}
        on sample.{{ row }} = {{ name }}.casualty_row
{%- endfor %}
