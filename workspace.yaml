load_from:
  - python_module:
      module_name: jobmarket.definitions
      location_name: jobmarket
