with selected as (
    select
        case
            when vars.linkage_method != 'auto' then vars.linkage_method
            when published.status = 'no_postcode_column' and not learned.has_failed then 'learned'
            else 'published'
        end as linkage_method,
        published.status as published_status,
        learned.status as learned_status,
        learned.has_failed as has_learning_failed,
        learned.message as learned_message
    from {{ ref('linkage_settings') }} as vars
    cross join {{ ref('linkage_status') }} as published
    cross join {{ ref('learned_status') }} as learned
)

select
    case
        -- With no weights there are no links, which must not pass for a result.
        when linkage_method = 'learned' and has_learning_failed
            then {{ user_error(
                "format('The learned linkage was {}. Set linkage_method to published.', learned_message)"
            ) }}
        else linkage_method
    end as linkage_method,
    published_status,
    learned_status,
    -- Every accepted link of the learned method counts as linked.
    if(linkage_method = 'learned', 0, {{ lowest_linked_band_order() }}) as lowest_linked_band_order,
    {{ is_simulated('linkage') }} as is_simulated
from selected
