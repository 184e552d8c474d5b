{% macro select_reference_admissions() -%}
    (
        select admissions.*, reference.reference_row
        from {{ ref('linkage_admissions') }} as admissions
        inner join {{ ref('linkage_reference') }} as reference using (admission_row)
    )
{%- endmacro %}


{% macro count_links_by_threshold(best_pairs, thresholds) -%}
    select
        sides.has_police_postcode,
        thresholds.threshold::decimal(9, 2) as threshold,
        coalesce(sum(scores.agreeing), 0)::bigint as agreeing,
        coalesce(sum(scores.disagreeing), 0)::bigint as disagreeing
    from (values (true), (false)) as sides (has_police_postcode)
    cross join ({{ thresholds }}) as thresholds (threshold)
    left join (
        select
            has_police_postcode,
            score,
            count(*) filter (is_match) as agreeing,
            count(*) filter (not is_match) as disagreeing
        from {{ best_pairs }}
        group by all
    ) as scores
        on sides.has_police_postcode = scores.has_police_postcode
        and scores.score > thresholds.threshold
    group by all
{%- endmacro %}
