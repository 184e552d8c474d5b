{{ publish_input_files(ref('input_files'), 'linkage') }}
