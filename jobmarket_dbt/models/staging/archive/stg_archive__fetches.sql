{{ from_every_source('fetches') }}
