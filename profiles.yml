road_casualties:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('ROAD_CASUALTIES_DB', 'road_casualties.duckdb') }}"
      threads: 2
      config_options:
        # Secure environments are offline: nothing may be fetched at run time.
        autoinstall_known_extensions: false
        preserve_insertion_order: false
      plugins:
        - module: road_casualties.connection
