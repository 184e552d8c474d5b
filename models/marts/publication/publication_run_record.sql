{{ publish_run_record(ref('run_record'), 'linkage') }}
