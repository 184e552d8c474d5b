-- Every best pair that the kernel returns must meet the blocking rules and have the score that the
-- plain joins to the weights give it.
select 'best pair' as disagreement
from {{ ref('linkage_best_pairs') }} as kernel
full join {{ ref('linkage_scored_links') }} as links using (admission_row)
left join {{ ref('linkage_admissions') }} as admissions using (admission_row)
left join {{ ref('linkage_casualties') }} as casualties
    on kernel.casualty_row = casualties.casualty_row
cross join {{ ref('linkage_settings') }} as vars
where (
    kernel.score = links.score * 100
    and kernel.casualty_row = links.casualty_row
    and admissions.sex = casualties.sex
    and abs(admissions.age - casualties.age) <= vars.linkage_age_tolerance_years
    and admissions.admission_date - casualties.collision_date
    between 0 and vars.linkage_admission_delay_days
) is not true
