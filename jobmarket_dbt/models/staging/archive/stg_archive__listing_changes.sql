{{ from_every_source('listing_changes') }}
