{% macro is_shown(model, condition) -%}
    exists (from {{ ref(model) }} as published where not published.is_suppressed and {{ condition }})
{%- endmacro %}


{% macro is_shown_in_rates(dimension="'all'", category="'all'") -%}
    ({{ dimension }}, lower(replace({{ category }}, '_', ' '))) in (
        select (published.dimension, lower(published.category))
        from {{ ref('publication_linkage_rates') }} as published
        where not published.is_suppressed
    )
{%- endmacro %}


{% macro are_cyclist_parents_shown(safe) -%}
    (
        select count(*) = 3
        from {{ safe }} as parents
        where
            not parents.is_suppressed
            and (parents.dimension, parents.category) in (
                ('road_user', 'Pedal cyclist'), ('counterpart', 'Motor vehicle'), ('counterpart', 'None')
            )
    )
{%- endmacro %}


{% macro has_admission_rates() -%}
    (select admission_rate_null_reason is null from {{ ref('publication_linkage_status') }})
{%- endmacro %}
