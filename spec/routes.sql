-- The tables of `contrail routes`: flights joined to tickets and airports, by round-trip route.
-- Needs in_us from airports.sql. Every constant is an option's default:
--   200 seats; $9.18 a mile; $5,000 or $10,000 for a landing at a medium or large airport;
--   $75 for each minute of departure delay, and of arrival delay, past the first 15;
--   $35 a bag a leg, which half the passengers pay; $90,000,000 an aircraft;
--   an occupancy of 0.8 on a route with no known one, as in every BTS file;
--   fares under $20 are left out of the mean, because award tickets show only their fees.

create table served_airport as
select iata, if(type = 'large_airport', 10000, 5000) as landing_fee
from airport where iata is not null and type in ('large_airport', 'medium_airport') and in_us(country);

create table pair_flights as
select least(origin, destination) as airport_a, greatest(origin, destination) as airport_b,
       count(*) filter (arr_delay is not null or cancelled or diverted) as known_outcomes,
       count(*) filter (flown) as legs,
       least(count(*) filter (flown and origin < destination), count(*) filter (flown and origin > destination)) as round_trips,
       sum((flown and arr_delay < 15 and diverted is not true)::integer) filter (arr_delay is not null) as on_time,
       -- A leg with an unknown distance or occupancy takes its route's mean.
       avg(distance) filter (flown) as distance,
       coalesce(avg(occupancy) filter (flown), 0.8) as occupancy,
       sum(d.landing_fee) filter (flown) as airport_cost,
       -- Unknown, not 0, on a route with no known delay.
       75 * (sum(greatest(dep_delay - 15, 0)) filter (flown and dep_delay is not null)
             + sum(greatest(arr_delay - 15, 0)) filter (flown and arr_delay is not null)) as delay_cost
from (select *, cancelled is not true as flown from flight)
     join served_airport o on o.iata = origin join served_airport d on d.iata = destination
where origin <> destination
group by 1, 2 having legs > 0;

-- A connecting itinerary's fare is not that of a nonstop flight.
create macro nonstop_ticket() as table from ticket where connecting is not true;

-- Only round trips count. Where the tickets hold none, as in DB1B's market file, a round trip costs two fares.
create table pair_fares as
select least(origin, destination) as airport_a, greatest(origin, destination) as airport_b,
       count(*) as tickets, if(round_trip, 1, 2) * sum(fare * passengers) / sum(passengers) as round_trip_fare
from nonstop_ticket()
where round_trip = (select bool_or(round_trip) from nonstop_ticket()) and fare >= 20 and passengers > 0
group by 1, 2, round_trip;

-- A route with no fare keeps its row, with empty revenue and profit. A round-trip fare pays for two legs.
create view routes as
select airport_a, airport_b, legs, round_trips, 100 * on_time / known_outcomes as on_time_pct,
       distance, occupancy, 200 * occupancy * legs as passengers,
       coalesce(f.tickets, 0) as tickets, round_trip_fare,
       passengers * round_trip_fare / 2 as ticket_revenue, passengers * 35 / 2 as baggage_revenue,
       ticket_revenue + baggage_revenue as revenue,
       9.18 * distance * legs as mileage_cost, airport_cost, delay_cost,
       mileage_cost + airport_cost + delay_cost as cost,
       revenue - cost as profit, 2 * profit / legs as profit_per_round_trip,
       if(profit > 0, ceil(90000000 / profit_per_round_trip), null) as break_even_round_trips
from pair_flights left join pair_fares f using (airport_a, airport_b)
order by airport_a, airport_b;

create view busiest_routes as from routes order by round_trips desc, airport_a, airport_b limit 10;

-- A mean of a few fares is noise, so a ranking by profit needs at least 30 tickets.
create view most_profitable_routes as
from routes where profit is not null and tickets >= 30 order by profit desc, airport_a, airport_b limit 10;

-- Where one aircraft earns most: flown at least daily, priced from at least 30 tickets,
-- and at least as punctual as all these routes together.
create view recommended_routes as
from routes
where round_trips >= (select count(distinct flight_date) from flight) and tickets >= 30 and profit > 0
  and on_time_pct >= (select 100 * sum(on_time) / sum(known_outcomes) from pair_flights)
order by profit_per_round_trip desc, airport_a, airport_b limit 5;

-- Why a flight or a ticket is in no route: the first reason that applies. With the legs and the tickets
-- of routes, these add up to the rows kept.
create macro with_airports(source) as table
select s.*, case when o.country is null or d.country is null then 1
                 when not (in_us(o.country) and in_us(d.country)) then 2
                 when o.type is null or d.type is null then 1
                 when o.iata not in (select iata from served_airport) or d.iata not in (select iata from served_airport) then 3
                 when origin = destination then 4 end as airport_reason
from query_table(source) s left join airport o on o.iata = origin left join airport d on d.iata = destination;

create view excluded as
select input, ['airport unknown', 'airport abroad', 'airport small', 'same airport at both ends', 'flight cancelled',
               'connecting itinerary', 'one-way ticket', 'round trip or one way unknown', 'fare or passengers unknown',
               'fare too low', 'route not flown'][place] as reason, count(*) as rows
from (select 'flights' as input, coalesce(airport_reason, if(cancelled, 5, null)) as place from with_airports('flight')
      union all
      select 'tickets', coalesce(airport_reason, case
               when connecting then 6
               when round_trip <> (select bool_or(round_trip) from nonstop_ticket()) then 7
               when round_trip is null then 8
               when (fare is not null and passengers > 0) is not true then 9
               when fare < 20 then 10
               when legs is null then 11 end)
      from with_airports('ticket')
           left join pair_flights on airport_a = least(origin, destination) and airport_b = greatest(origin, destination))
where place is not null group by input, place order by input, place;
