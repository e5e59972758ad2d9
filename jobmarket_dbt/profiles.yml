jobmarket:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('JOBMARKET_DBT_WAREHOUSE') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
      settings:
        # A date that a source gives without a zone is read as UTC.
        TimeZone: UTC
      plugins:
        - module: jobmarket.warehouse.dbt_plugin
