{#
    The body of the table macros `estimate_work_*`, whose parameters `relation` and `vehicles` it reads.

    A record counts if an event happened: its own vehicle was working, or some vehicle in its collision
    was. The SQL expression `is_by_vehicle` chooses between them, and `record_weight` is one over the
    columns of `details`. The arithmetic is that of src/road_casualties/work/variance.
#}
{% macro estimate_work(details, key, is_by_vehicle, record_weight="1", vehicles="vehicles") %}
    {% set vehicle_key = ["collision_index", "vehicle_reference"] %}
    {% set all_vehicles = strip_database_name(ref("work_vehicle_dimensions")) %}
    {% set vehicles_relation = "coalesce(" ~ vehicles ~ ", '" ~ all_vehicles ~ "')" %}
    {#- These come first, with unusual names, so that no CTE here hides one of the caller's. #}
    with _supplied_records as materialized (
        {{ select_supplied_columns("relation", key + ["category"]) }}
    ),

    _supplied_vehicles as materialized (
        {{ select_supplied_columns(vehicles_relation, vehicle_key) }} where {{ vehicles }} is not null
    ),

    _missing_columns as (
        {{ find_missing_columns("relation", key + ["category"]) }}
        union all
        {{ find_missing_columns(vehicles_relation, vehicle_key) }}
    ),

    records as materialized (
        select
            supplied.category,
            supplied.collision_index,
            if({{ is_by_vehicle }}, {{ "supplied.vehicle_reference" if key | length > 1 else 0 }}, 0)
                as event_number,
            ({{ record_weight }})::double as weight,
            details.collision_year
        from _supplied_records as supplied
        inner join {{ strip_database_name(details) }} as details using ({{ key | join(", ") }})
    ),

    problems as (
        select 1 as priority, message from _missing_columns
        union all
        {{ find_key_problems("relation", "_supplied_records", key, "records") }}
        union all
        {{ find_key_problems(
            vehicles, "_supplied_vehicles", vehicle_key,
            "_supplied_vehicles semi join " ~ all_vehicles ~ " using (collision_index, vehicle_reference)"
        ) }}
        union all
        select 4, 'The files give no adjusted severity for ' || min(collision_year)
            || '. Leave that year out, or leave out adjusted_ksi.'
        from records where weight is null
    ),

    -- Records that share an event are perfectly correlated, so their weights are merged.
    counts as materialized (
        select category, collision_index, event_number, {{ exact_sum("weight") }} as weight
        from records
        group by all
    ),

    members as materialized (
        select
            *,
            if({{ is_by_vehicle }}, vehicle_reference, 0) as event_number,
            {{ vehicles }} is null or (collision_index, vehicle_reference) in (
                select collision_index, vehicle_reference from _supplied_vehicles
            ) as is_eligible
        from {{ all_vehicles }}
        semi join counts using (collision_index)
    ),

    events as (
        select
            collision_index,
            event_number,
            police_force,
            collision_year,
            {{ probability_of_any("if(is_eligible, work_probability, 0)") }} as estimate,
            {{ probability_of_any("if(is_eligible, force_neutral_probability, 0)") }} as force_neutral,
            max(is_eligible and not is_modelled and work_probability = 1)::integer as minimum,
            max(is_eligible and work_probability > 0)::integer as maximum
        from members
        group by all
    ),

    counted as materialized (
        select * from counts inner join events using (collision_index, event_number)
    ),

    totals as (
        select
            category,
            {{ exact_sum("weight") }} as records,
            {% for name in ["estimate", "force_neutral", "minimum", "maximum"] -%}
                {{ exact_sum("weight * counted." ~ name) }} as {{ name }},
            {% endfor -%}
            {{ exact_sum("weight * weight * counted.estimate * (1 - counted.estimate)") }}
                as bernoulli_variance,
            {{ exact_sum("if(quality.has_recording_bias, weight, 0)") }} as flagged_records,
            bool_or(quality.is_provisional) as is_provisional,
            bool_or(quality.is_simulated) as is_simulated
        from counted
        inner join {{ strip_database_name(ref("work_recording_quality")) }} as quality
            on counted.police_force = coalesce(quality.police_force, -1)
                and counted.collision_year = quality.collision_year
        group by category
    ),

    -- The derivatives of the estimate by each vehicle's log odds, and by its adjustment factor.
    derivatives as materialized (
        select
            counted.category,
            members.*,
            counted.weight * (1 - counted.estimate) / (1 - members.work_probability) as by_probability,
            by_probability * members.work_probability * (1 - members.model_probability) as by_log_odds,
            if(members.is_adjusted, -by_probability * members.model_probability, 0) as by_factor
        from counted
        inner join members using (collision_index, event_number)
        where members.is_eligible and members.is_modelled and counted.estimate < 1 and counted.weight > 0
    ),

    gradients as (
        {% for predictor in work_predictors() + ["listed_vehicle_type"] %}
            {{ "union all" if not loop.first }}
            select
                category,
                '{{ predictor }}' as predictor,
                {{ predictor }} as level,
                {{ exact_sum("by_factor" if loop.last else "by_log_odds") }} as gradient
            from derivatives
            group by all
        {% endfor %}
    ),

    -- The delta method: the model variance is the sum of these components' squares.
    components as (
        select gradients.category, {{ exact_sum("gradients.gradient * loadings.loading") }} as component
        from gradients
        inner join {{ strip_database_name(ref("work_error_loadings")) }} as loadings
            using (predictor, level)
        group by gradients.category, loadings.component_number
    ),

    model_variances as (
        select category, {{ ordered_sum("component * component") }} as model_variance
        from components
        group by category
    ),

    estimates as (
        select
            totals.*,
            sqrt(coalesce(bernoulli_variance, 0) + coalesce(model_variance, 0)) as standard_error,
            flagged_records > totals.records / 2
            or {{ has_material_difference("estimate", "force_neutral") }} as has_recording_bias
        from totals
        left join model_variances on totals.category is not distinct from model_variances.category
    )

    select
        category,
        round(estimates.records, 8) as records,
        round(estimates.estimate, 8) as estimate,
        round(estimates.standard_error, 8) as standard_error,
        round({{ work_interval_limit("lower") }}, 8) as lower,
        round({{ work_interval_limit("upper") }}, 8) as upper,
        round(estimates.force_neutral, 8) as force_neutral,
        has_recording_bias,
        is_provisional,
        is_simulated
    -- The checks filter a row of their own, so that they run even if no record matches.
    from (
        select * from estimates
        union all by name
        select null as category from problems
        having if(count(message) > 0, error(arg_min(message, (priority, message))), false)
    ) as estimates
    order by category
    {{ block_outer_filters() }}
{% endmacro %}
