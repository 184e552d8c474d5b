{{ one_row_per_key('hes_episodes', ref('transport_hes_episodes'), ref('linkage_gate')) }}
