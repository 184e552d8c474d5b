{% macro protected(
    cells, breakdown, counts, implied=[], inherited='false', lower_limits=[], upper_limits=[], labels=[]
) -%}
    {%- set size, checked = counts[0], counts + implied %}
    with primary_suppression as (
        select
            *,
            {%- for count in checked %}
            {{ count }} as _count_{{ loop.index }},
            {%- endfor %}
            {% for count in checked %}{{ is_small_count('_count_' ~ loop.index) }} or {% endfor %}false as _is_small,
            _is_small is true or _is_inherited as _is_primary,
            {{ size }} > 0 and not _is_primary as _is_safe
        from (select *, ({{ inherited }}) is not false as _is_inherited from {{ cells }})
        cross join {{ ref("disclosure_settings") }}
    ),

    -- Rounding does not always prevent disclosure by differencing. In each count, the suppressed
    -- rows must differ, so that a reader cannot assign their values, and reach the threshold together.
    exposed_counts as (
        select
            *,
            {%- for count in checked %}
            {%- set value = '_count_' ~ loop.index %}
            (
                sum({{ value }}) over breakdown >= 1
                and (
                    min({{ value }}) filter (_is_primary) over breakdown
                    = max({{ value }}) filter (_is_primary) over breakdown
                    or sum({{ value }}) filter (_is_primary) over breakdown < disclosure_suppress_below
                )
            ) is true as _is_exposed_{{ loop.index }},
            {%- endfor %}
            _is_safe {%- for count in checked %} and (_count_{{ loop.index }} >= 1 or not _is_exposed_{{ loop.index }}){% endfor %}
                as _protects_every_count
        from primary_suppression
        window breakdown as (partition by {{ breakdown }})
    ),

    -- One row if it can protect every exposed count, and otherwise one row for each.
    secondary_suppression as (
        select
            *,
            _is_safe and (
                {%- for count in checked %}
                (
                    _is_exposed_{{ loop.index }} and {{ size }} = coalesce(
                        min({{ size }}) filter (_protects_every_count) over breakdown,
                        min({{ size }}) filter (_is_safe and _count_{{ loop.index }} >= 1) over breakdown,
                        min({{ size }}) filter (_is_safe) over breakdown
                    )
                ) or
                {%- endfor %} false
            ) as _is_secondary,
            {% for count in checked %}{{ is_small_count("sum(_count_" ~ loop.index ~ ") over breakdown") }} or {% endfor %}false
                as _has_small_total,
            _is_primary or _is_secondary is true as is_suppressed
        from exposed_counts
        window breakdown as (partition by {{ breakdown }})
    ),

    -- Where every row is suppressed, the number of rows would itself disclose counts.
    withheld_breakdowns as (
        select
            *,
            count(*) over breakdown > 1 and bool_or(is_suppressed) over breakdown
            and (_has_small_total is true or not bool_or(_is_safe and not is_suppressed) over breakdown)
                as _is_withheld
        from secondary_suppression
        window breakdown as (partition by {{ breakdown }})
    )

    select distinct
        {{ breakdown }},
        if(_is_withheld, null, category) as category,
        cast(if(_is_withheld, null, category_order) as integer) as category_order,
        {%- for label in labels %}
        if(_is_withheld, null, {{ label }}) as {{ label }},
        {%- endfor %}
        {%- for count in counts %}
        if(is_suppressed, null, {{ round_count(count) }}) as {{ count }},
        {%- endfor %}
        {%- for limit in lower_limits %}
        if(is_suppressed, null, {{ round_lower_limit(limit) }}) as {{ limit }},
        {%- endfor %}
        {%- for limit in upper_limits %}
        if(is_suppressed or {{ limit }} is null, null, {{ round_upper_limit(limit) }}) as {{ limit }},
        {%- endfor %}
        is_suppressed
    from withheld_breakdowns
    where is_suppressed or not _is_withheld
{%- endmacro %}
