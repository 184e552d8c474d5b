{{ config(post_hook="{{ log_learning_failure() }}") }}

select
    any_value(note) filter (level = 'status_code') as status,
    status not in ('fitted', 'loaded', 'no_admissions') as has_failed,
    any_value(note) filter (level = 'status') as message
from {{ ref('learned_fit') }}
where part = 'note'
