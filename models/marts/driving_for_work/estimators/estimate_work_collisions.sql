{{ config(parameters=['relation', 'vehicles := null']) }}

{{ estimate_work(ref('collision_details'), ['collision_index'], is_by_vehicle='false') }}
