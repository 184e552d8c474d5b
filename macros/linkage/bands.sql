{% macro band_order(links) -%}
    (
        select coalesce(
            max(bands.band_order) filter (
                coalesce({{ links }}.score >= bands.minimum_score, true)
                and coalesce({{ links }}.margin >= bands.minimum_margin, true)
                and ({{ links }}.has_location_evidence or bands.needs_place_evidence is not true)
            ),
            min(bands.band_order)
        )
        from {{ ref('linkage_bands') }} as bands
    )
{%- endmacro %}


{% macro lowest_linked_band_order() -%}
    (
        select band_order from {{ ref('linkage_bands') }}
        where confidence_band = {{ quote_literal(var('linkage_lowest_linked_band')) }}
    )
{%- endmacro %}
