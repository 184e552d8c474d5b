{% call set_sql_header(config) %}{{ enable_perfect_hashing() }}{% endcall %}

{{ select_top_two_pairs(ref('linkage_candidate_pairs')) }}
