{{ config(materialized='ephemeral') }}

{{ score_candidate_pairs(
    ref('linkage_admissions'), ref('linkage_casualties'), get_weights(ref('linkage_level_weights'))
) }}
