{{ config(schema='work_only', alias='publication_run_record') }}

{{ publish_run_record(ref('stats19_run_record'), 'stats19') }}
