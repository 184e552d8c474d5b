{% macro get_proximity_rule_days() %}{{ return(3) }}{% endmacro %}


{% macro passes_distance_filter(levels) -%}
    home_to_collision <= {{ miles_to_haversine(50) }}::float
    or isnan(home_to_collision)
    or home_to_home <= {{ miles_to_haversine(get_level_range(levels, 'home_agreement')[1]) }}::float
    or is_same_area
    or (age_difference = 0 and isnan(home_to_home))
    or (passes_edit_prefilter and ({% call prevent_filter_pushdown('admission_row') %}{{ postcode_edit_distance() }} <= 2{% endcall %}))
{%- endmacro %}


{% macro select_learned_pairs(admissions, casualties, passthrough_columns=[]) -%}
    {%- set admissions = replace_nulls_with_sentinels(admissions, 'hospital') -%}
    {%- set casualties = replace_nulls_with_sentinels(casualties, 'police') -%}
    {%- set levels = get_learned_levels() -%}
    {%- set earliest, latest = get_level_range(levels, 'days_to_admission') -%}
    {%- set max_age_difference = get_level_range(levels, 'age_difference')[1] -%}
    {%- set years = [var('linkage_age_tolerance_years') | int, max_age_difference] | min -%}
    {%- set days = [var('linkage_admission_delay_days') | int, latest] | min -%}
    {%- set period = latest - earliest + 1 -%}
    {%- set near_period = [get_proximity_rule_days(), latest] | min + 1 -%}
    {%- set meets_demographic_rule -%}
        (is_same_sex and abs(age_difference) <= {{ years }} and delay between 0 and {{ days }}) is true
    {%- endset -%}

    -- The published method's blocks, each of which fixes the delay, the age and the sex. The casualties
    -- are the expanded side, because the other side is copied into every pair and is narrower.
    with demographic_rule as (
        select {{ pair_columns(passthrough_columns) }}, casualties.delay, casualties.age_difference, true as is_same_sex
        from (
            select
                records.*,
                days.delay::integer as delay,
                ages.difference::integer as age_difference,
                records.block_key + delay::integer * {{ block_key_day_stride() }} + age_difference as probe_key
            from {{ casualties }} as records
            cross join range(-{{ years }}, {{ years + 1 }}) as ages (difference)
            cross join range({{ days + 1 }}) as days (delay)
        ) as casualties
        inner join {{ admissions }} as admissions on casualties.probe_key = {{ day_block_key('admissions') }}
    ),

    -- The same home area, whatever the age and sex. A missing home is imputed from the collision.
    home_area_rule as (
        select {{ pair_columns(passthrough_columns) }}, {{ unblocked_columns() }}
        from ({{ expand_to_periods(admissions, earliest, period) }}) as admissions
        inner join {{ casualties }} as casualties
            on admissions.home_key = casualties.imputed_home_key and admissions.period = casualties.day_number // {{ period }}
    ),

    -- A collision close to the patient's home, where the casualty's home has no coordinates.
    proximity_rule as (
        select {{ pair_columns(passthrough_columns) }}, {{ unblocked_columns() }}
        from (
            select
                records.*,
                records.grid_cell + offsets.cell_offset as probe_cell
            from {{ casualties }} as records
            cross join {{ grid_neighbour_offsets() }} as offsets
            where isnan(records.home_x)
        ) as casualties
        inner join ({{ expand_to_periods(admissions, 0, near_period) }}) as admissions
            on casualties.probe_cell = admissions.grid_cell and casualties.day_number // {{ near_period }} = admissions.period
    ),

    pairs as (
        select 1::utinyint as blocking_rule, * from demographic_rule
        where {{ 'is_shifted or ' if 'is_shifted' in passthrough_columns }}{{ passes_distance_filter(levels) }}
        union all
        select 2::utinyint, * from home_area_rule
        where delay between {{ earliest }} and {{ latest }} and not {{ meets_demographic_rule }}
        union all
        select 3::utinyint, * from proximity_rule
        where {% call prevent_filter_pushdown('admission_row') %}
            home_to_collision <= {{ miles_to_haversine(grid_cell_miles()) }}
            and delay between 0 and {{ near_period - 1 }}
            and coalesce(abs(age_difference) <= {{ max_age_difference }}, true)
            and is_imputed_area is not true
            and not {{ meets_demographic_rule }}
        {% endcall %}
    )

    select
        admission_row,
        casualty_row,
        admission_day,
        collision_day,
        {%- for column in passthrough_columns %}
        {{ column }},
        {%- endfor %}
        blocking_rule,
        (delay - {{ earliest }})::utinyint as days_to_admission,
        case
            when abs(age_difference) <= {{ max_age_difference }} then age_difference + {{ max_age_difference }}
            when age_difference is null then {{ level_code(levels, 'age_difference', 'unknown') }}
            else {{ level_code(levels, 'age_difference', 'further_apart') }}
        end::utinyint as age_difference,
        case
            when is_same_sex then {{ level_code(levels, 'sex_agreement', 'same') }}
            when not is_same_sex then {{ level_code(levels, 'sex_agreement', 'different') }}
            else {{ level_code(levels, 'sex_agreement', 'unknown') }}
        end::utinyint as sex_agreement,
        {{ home_agreement(levels) }} as home_agreement,
        {{ binned_level(levels, 'distance', 'home_to_collision', is_haversine=true) }} as distance
    from (
        select *, if(passes_edit_prefilter, {{ postcode_edit_distance() }}, 3) as postcode_edits
        from pairs
    )
{%- endmacro %}


{% macro expand_to_periods(admissions, shortest_delay, days) -%}
    select
        records.*,
        ((records.day_number - ({{ shortest_delay }})) // {{ days }} - periods.back)::integer as period
    from {{ admissions }} as records
    cross join range(2) as periods (back)
{%- endmacro %}


{% macro day_block_key(records) -%}
    {{ block_key("date '1970-01-01' + " ~ records ~ '.day_number', records ~ '.sex', records ~ '.age') }}
{%- endmacro %}


{% macro pair_columns(passthrough_columns) -%}
    admissions.admission_row,
    casualties.casualty_row,
    admissions.day_number as admission_day,
    casualties.day_number as collision_day,
    {%- for column in passthrough_columns %}
    admissions.{{ column }},
    {%- endfor %}
    admissions.postcode as hospital_postcode,
    casualties.postcode as police_postcode,
    not {{ masks_differ('admissions', 'casualties', 2) }} as passes_edit_prefilter,
    admissions.home_key = casualties.home_key as is_same_area,
    admissions.home_key as hospital_home_key,
    casualties.home_key as police_home_key,
    admissions.home_key = casualties.imputed_home_key as is_imputed_area,
    {{ haversine('admissions.', 'casualties.home_') }} as home_to_home,
    {{ haversine('admissions.', 'casualties.') }} as home_to_collision
{%- endmacro %}


{% macro unblocked_columns() -%}
    admissions.day_number - casualties.day_number as delay,
    admissions.age - casualties.age as age_difference,
    admissions.sex = casualties.sex as is_same_sex
{%- endmacro %}


{% macro home_agreement(levels) -%}
    {%- set code = {} -%}
    {%- for row in levels if row.field == 'home_agreement' %}{% do code.update({row.level: row.code}) %}{% endfor -%}
    case
        when postcode_edits <= 2 or is_same_area
            then
                case
                    when postcode_edits = 0 then {{ code.same_postcode or 0 }}
                    when postcode_edits = 1
                        then
                            case
                                when {{ prefixes_agree(1) }} then {{ code.last_letter_differs or 0 }}
                                when {{ prefixes_agree(2) }} then {{ code.other_unit_letter_differs or 0 }}
                                when {{ prefixes_agree(3) }} then {{ code.sector_differs or 0 }}
                                else {{ code.outward_code_differs or 0 }}
                            end
                    -- Damerau's distance is slow, and a swap leaves the same characters.
                    when if(
                        jaccard(hospital_postcode, police_postcode) = 1,
                        damerau_levenshtein(hospital_postcode, police_postcode) = 1,
                        false
                    )
                        then {{ code.neighbours_swapped or 0 }}
                    when is_same_area then {{ code.same_lsoa or 0 }}
                    when {{ prefixes_agree(2) }} then {{ code.both_unit_letters_differ or 0 }}
                    else {{ code.two_edits or 0 }}
                end
        when isnan(home_to_home) and hospital_home_key > 1 and police_home_key > 1
            then {{ code.different_and_unplaced or 0 }}
        else {{ binned_level(levels, 'home_agreement', 'home_to_home', is_haversine=true) }}
    end::utinyint
{%- endmacro %}


{% macro postcode_edit_distance() -%}
    if(hospital_postcode = police_postcode, 0, levenshtein(hospital_postcode, police_postcode))
{%- endmacro %}


{% macro prefixes_agree(characters) -%}
    left(hospital_postcode, -{{ characters }}) = left(police_postcode, -{{ characters }})
{%- endmacro %}
