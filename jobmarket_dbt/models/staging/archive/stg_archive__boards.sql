-- A table, since many models join it.
{{ config(materialized='table') }}

{{ from_every_source('boards') }}
