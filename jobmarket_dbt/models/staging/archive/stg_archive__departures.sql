{{ from_every_source('departures') }}
