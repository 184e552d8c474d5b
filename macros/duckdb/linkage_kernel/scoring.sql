{% macro score_candidate_pairs(admissions, casualties, weights) -%}
    {%- set age_and_date -%}
        {{ comparison_weight('age', weights) }} + {{ comparison_weight('date', weights) }} as age_and_date_score
    {%- endset -%}
    {%- set coded_admissions -%}
        (select *, {{ _encode_pattern('hospital') }} as pattern from {{ admissions }})
    {%- endset -%}
    {#- Casualties with and without a postcode are joined separately, so that a pair reads only the
        columns that it compares. Age and date are scored before the join. #}
    {%- for has_postcode in [true, false] %}
    {%- set scores_distance = var('linkage_distance_with_postcode') or not has_postcode %}
    {{ 'union all' if not loop.first }}
    select
        admission_row,
        casualty_row,
        other_scores + {{ _distance_weight(weights.distance, 'haversine') if scores_distance else weights.distance.not_compared }} as score
    from (
        select
            admissions.admission_row,
            casualties.casualty_row,
            {{ haversine('admissions.', 'casualties.') }} as haversine,
            admissions.age_and_date_score
            + patterns.score
            + {{ comparison_weight('postcode', weights) if has_postcode else weights.postcode.not_compared }} as other_scores
        from ({{ expand_to_blocks(coded_admissions, age_and_date) }}) as admissions
        inner join (
            select *, {{ _encode_pattern('police') }} as pattern
            from {{ casualties }} as casualties
            where {{ 'not' if not has_postcode }} casualties.has_postcode
        ) as casualties using (block_key)
        inner join ({{ _score_patterns(weights) }}) as patterns
            -- The mask changes no pattern. It bounds the key, which allows a perfect hash join.
            on admissions.pattern + casualties.pattern = (patterns.pattern & 131071)
    )
    {%- endfor %}
{%- endmacro %}


{#
    One side's categorical fields as the digits of one integer, where 0 is unknown. The two sides use
    different digits, so their sum identifies a pair's pattern. There can be up to 15 road users.
#}
{% macro _encode_pattern(side) -%}
    (
        (
            coalesce(road_user_code::integer, 0) * 4
            + coalesce({{ 'compared_class_code' if side == 'hospital' else 'class_code' }}, 0)
        ) * 3 + coalesce(has_other_vehicle::integer + 1, 0)
    ) * {{ '576' if side == 'hospital' else '3 + coalesce(is_serious::integer + 1, 0)' }}
{%- endmacro %}


{# A join to every pattern's score is faster than four `case` expressions on every pair. #}
{% macro _score_patterns(weights) -%}
    with records as (
        select road_user_code, class_code, class_code as compared_class_code, has_other_vehicle
        from (select nullif(range, 0)::tinyint from range(16)) as road_users (road_user_code)
        cross join (values (1), (2), (3), (null)) as classes (class_code)
        cross join (values (true), (false), (null)) as counterparts (has_other_vehicle)
    )

    select
        admissions.pattern + casualties.pattern as pattern,
        {%- for comparison in ['class', 'type', 'severity', 'other_vehicle'] %}
        {{ '+ ' if not loop.first }}{{ comparison_weight(comparison, weights) }}
        {%- endfor %} as score
    from (select *, {{ _encode_pattern('hospital') }} as pattern from records) as admissions
    cross join (
        select *, {{ _encode_pattern('police') }} as pattern
        from records
        cross join (values (true), (false), (null)) as severities (is_serious)
    ) as casualties
{%- endmacro %}


{% macro comparison_weight(comparison, weights) -%}
    {%- set levels = weights[comparison] -%}
    {%- set agreements = {
        'class': 'admissions.compared_class_code = casualties.class_code',
        'type': 'admissions.road_user_code = casualties.road_user_code',
        'severity': 'casualties.is_serious',
        'other_vehicle': 'admissions.has_other_vehicle = casualties.has_other_vehicle',
    } -%}
    {%- if comparison in agreements -%}
        case -- {{ comparison }}
            when {{ agreements[comparison] }} then {{ levels.agree }}
            when not {{ agreements[comparison] }} then {{ levels.disagree }}
            else {{ levels.not_compared }}
        end
    {%- elif comparison == 'postcode' -%}
        {%- set max_edits = levels.within[-1][0] | int if levels.within else 0 -%}
        case -- postcode
            when {{ masks_differ('admissions', 'casualties', max_edits) }} then {{ levels.beyond }}
            when admissions.postcode_mask is null or casualties.postcode_mask is null then {{ levels.not_compared }}
            {{- _graded_branches(levels, 'levenshtein(admissions.postcode, casualties.postcode)') }}
        end
    {%- elif comparison == 'distance' -%}
        {%- set is_skipped = 'false' if var('linkage_distance_with_postcode') else 'casualties.has_postcode' -%}
        if({{ is_skipped }}, {{ levels.not_compared }}, {{ _distance_weight(levels, haversine('admissions.', 'casualties.')) }})
    {%- else -%}
        case -- {{ comparison }}
            {{- _graded_branches(levels, 'abs(age_difference)' if comparison == 'age' else 'abs(days_to_admission)') }}
        end
    {%- endif -%}
{%- endmacro %}


{% macro _distance_weight(levels, haversine) -%}
    case -- distance
        {{- _graded_branches(levels, haversine, is_haversine=true) }}
    end
{%- endmacro %}


{# The widest level is tested first, since most pairs are far apart. #}
{% macro _graded_branches(levels, value, is_haversine=false) -%}
    {%- set weights = levels.within | map('last') | list + [levels.beyond] -%}
    {%- for up_to, weight in levels.within | reverse %}
        {%- if loop.first or weight != weights[loop.revindex] %}
            when {{ value }} > {{ miles_to_haversine(up_to) if is_haversine else up_to | int }} then {{ weights[loop.revindex] }}
        {%- endif %}
    {%- else %}
            when false then 0
    {%- endfor %}
        {%- if is_haversine %}
            when {{ value }} is null then {{ levels.not_compared }}
        {%- endif %}
            else {{ weights[0] }}
{%- endmacro %}


{% macro hundredths_to_points(score) -%}
    (({{ score }})::decimal(9, 0) * 0.01)::decimal(9, 2)
{%- endmacro %}
