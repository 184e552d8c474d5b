{{ config(materialized='view') }}
{#- Most rejected pairs are plainly wrong, so those nearer the threshold are sampled separately. #}
{%- set near_score, near_probability = 4, 0.3 %}

select
    links.*,  -- noqa: AM04
    case
        when links.is_accepted then bands.confidence_band
        when links.score >= {{ near_score }} or links.match_probability >= {{ near_probability }}
            then 'rejected_near_threshold'
        else 'rejected_other'
    end as stratum
from {{ strip_database_name(ref('selected_links')) }} as links
left join {{ strip_database_name(ref('linkage_bands')) }} as bands using (band_order)
