-- One query a line, which must give DuckDB's rows. What follows " ==> " is the same question in
-- DuckDB's dialect. A query that ends in ORDER BY must give them in the same order.

-- Beam SQL answers these wrongly.
select t.id, u.id from t join u on t.k = u.k
select id from t where k in (select k from u)
select k, sum(n) filter (where b), count(*) filter (where x > 0) from t group by k
select id, rank() over (order by n desc), dense_rank() over (order by n desc), percent_rank() over (order by n desc) from t
select id, sum(n) over (order by n desc), sum(n) over (order by n desc range between 2 preceding and current row) from t
select id, rank() over (order by k, n), sum(x) over (order by k, n range unbounded preceding) from t
select n, id from t order by n asc nulls first, id
select n, id from t order by n asc nulls last, id
select n, id from t order by n desc, id
select n, id from t order by n desc nulls first, id
select s from t order by x, id
select avg(x / 7), avg(x * 1e-12) from t
select k, avg(n) from t group by k
select sum(big), k from t group by k
select session_start(ts, interval '5' minute), session_end(ts, interval '5' minute), count(*) from t where ts is not null group by session(ts, interval '5' minute) ==> select ts, ts + interval 5 minute, count(*) from t where ts is not null group by ts

-- Beam SQL fails on these.
select count(distinct k), count(distinct s), count(*), sum(distinct n) from t
select k, b, count(*), grouping(k), grouping(k, b) from t group by rollup (k, b)
select k, s, sum(n) from t group by grouping sets ((k), (s), ())
select k, b, count(distinct s) from t group by cube (k, b)
select count(*), k from t where id < 0 group by rollup (k)
select x, count(*) from t group by x
select x * 0, count(*) from t group by 1
select t.id, u.id from t join u on t.x = u.x
select t.id, u.id from t cross join u
select t.id, u.id from t, u where t.n < u.n and t.id < 30
select id from t where k not in (select k from u)
select id from t where k not in (select k from u where k is not null)
select id from t where k not in (select k from u where id < 0)
select id, lead(n) over w, lag(n, 2) over w, lag(n, 1, -99) over w, ntile(7) over w from t window w as (partition by k order by id)
select id, count(*) over (), count(n) over (partition by k) from t
select id, rank() over (order by s), rank() over (order by n * x desc) from t
select id, s, b, sum(n) over (order by id rows 3 preceding), avg(x) over (order by n range 3 preceding) from t

-- Selecting, and names.
select * from t order by id
select u.* from u where n > 0
select 1, 'a', null, 1.50, true
select ID, K, "N", `x`, T.S from T
select year, "year", `YEAR`, t.year + 1 from t where year > 2018 ==> select year, year, year, year + 1 from t where year > 2018
select year, count(*) as count, max(n) as max from t group by year order by year
select month(d) as month, day(d) day, rank() over (order by id) as rank, d as date, ts as time, id as value from t ==> select month(d), day(d), rank() over (order by id), d, ts, id from t
select user, count(*) from readings group by user order by user
select year, quarter, sum(passengers) from tickets group by year, quarter
select distinct k, b from t
select distinct n % 3 as r from t order by r desc
select id from t order by id desc limit 5
select id from t order by id limit 5 offset 117
select id from t order by id offset 100 rows fetch next 3 rows only
select count(*) from (select id from t limit 0)
select id from t limit 7
select id, -n as n from t order by n, id
select id, -n as n from t order by n + 0, id
select sum(n) as n, k from t group by k order by sum(n), k
select n % 2 as n, count(*) from t group by n
select k as key, count(*) as c from t group by key having c > 17 order by c desc, key
select k, sum(n) as n from t group by 1 having sum(n) > 0
select * from (values (1, 'a'), (2, 'bcd'), (null, null)) as v(i, w)
select * from (values (1.5), (2), (10.25)) as v(i)
with a as (select k, count(*) as c from t group by k), b as (select * from a where c > 15) select * from b join a using (k)
with a(p, q) as (select id, n from u) select p from a where q > 0

-- Logic and arithmetic.
select id, b and n > 0, b or n > 0, not b, b is true, b is not false, b is null from t
select id, n between -2 and 2, n not between k and 5, n in (1, 2, 3), n not in (1, null), s in ('a', 'abc', ''), x in (1, 2.5) from t
select id, n = -1.5, n < 0.5, n in (1.5, 2), n between -0.5 and 1.5, case when id > 9 then n else 0.25 end from u
select id, n is distinct from k, n is not distinct from k, n != k, n <> x, m <= x, m = n from t
select id, case when n > 0 then 'positive' when n = 0 then 'zero' end, case k when 1 then x when 2 then n else 0.5 end from t
select id, coalesce(n, k, -1), nullif(k, 2), ifnull(s, 'none'), if(b, n, x), greatest(n, k), least(n, x, k) from t
select id, n + k, n - x, n * m, big + 1 - 1, -n, m + 1, m * m from t ==> select id, n + k, n - x, n * m, big, -n, m + 1, m * m from t
select id, big * big from t ==> select id, big::bigint * big from t
select id, n / k, x / n, m / 3, n % k, mod(n, 3), x % 2 from t ==> select id, n / nullif(k, 0), x / nullif(n, 0), m / 3, n % nullif(k, 0), n % 3, x % 2 from t
select 7 / 2, 1 / 0, 1 / 0 is null, count(*) / 0 is null from t ==> select 3.5, null, true, true
select id, abs(n), abs(x), abs(m), sign(x), floor(x), ceil(x), floor(m), ceiling(m), round(x), round(x, 1), round(m, 1), round(n, -1), trunc(x) from t
select id, sqrt(abs(x)), power(x, 2), exp(x), ln(abs(x) + 1), log10(abs(n) + 1), sin(x), degrees(x), atan2(x, n), pi() from t
select round(100.0 * count(*) filter (where b) / count(*), 1) from t
select id, is_delayed(dep_delay) from (select row_number() over (order by dep_delay) as id, dep_delay from flights) ==> select row_number() over (order by dep_delay), dep_delay > 15 from flights
select carrier, sum(is_delayed(dep_delay)) from flights group by 1 ==> select carrier, sum((dep_delay > 15)::int) from flights group by 1
select count(*) from flights where cancelled = 1

-- Casts.
select id, cast(x as integer), cast(m as int), cast(-2.7 as bigint), cast('2.7' as integer) from t ==> select id, trunc(x), trunc(m), -2, 2 from t
select id, cast(n as varchar), cast(x as varchar), cast(m as text), cast(b as varchar), cast(d as string), cast(ts as varchar) from t
select id, cast(n as double), cast(x as decimal(5, 1)), cast(m as decimal(4, 1)), cast(b as integer), cast(n as boolean), cast(1.25 as decimal(3, 1)) from t
select id, cast(d as timestamp), cast(ts as date), cast(ts as time), cast('2020-02-29' as date), cast('2020-01-01 10:00:00.5' as timestamp) from t
select id, try_cast(s as integer), try_cast(big as smallint), try_cast('2019-02-30' as date), try_cast(' 12 ' as bigint), try_cast(s as integer) is null from t
select cast(1e20 as varchar), cast(1e-7 as varchar), cast(123456789.125e0 as varchar), cast('abcdef' as varchar(3)), cast(null as integer)
select id from t where d = '2020-01-01' or ts > '2020-01-01 01:00:00' or n = '3'
select id, d < ts, d = date '2020-01-05', ts >= timestamp '2020-01-01 00:00:00' from t

-- Texts.
select id, upper(s), lower(s), length(s), char_length(s), s || '-' || n, concat(s, n, b), concat_ws('/', s, k, d) from t
select id, substring(s, 2), substring(s from 2 for 1), substr(s, 0, 2), substring(s, -2, 5), substr(s, 3, -2), left(s, 2), right(s, 1), left(s, -1), right(s, -1) from t
select id, trim(s), ltrim(s), rtrim(s), trim(both 'a' from s), trim(leading 'ab' from s), lpad(s, 4, '*'), rpad(s, 2, 'xy'), repeat(s, 2), reverse(s) from t
select id, replace(s, 'b', 'B'), position('b' in s), strpos(s, 'z'), contains(s, 'b'), starts_with(s, 'a'), ends_with(s, 'c'), split_part(s, 'b', 2), split_part(s, '_', -1) from t
select id, s like 'a%', s like '_b%', s not like '%c', s ilike 'A%', s like '%!%' escape '!', s like 'a_c', s like '_z', s like s, s like '%a%c%' from t
select id, regexp_matches(s, '^a.'), regexp_extract(s, '([a-z])(.)', 2), regexp_replace(s, '[ab]', '<\0>'), regexp_replace(s, '[ab]', '$', 'g') from t
select s, id from t order by s desc, id
select min(s), max(s), count(*) filter (where s = 'b'), count(*) filter (where s > 'a') from t
select 'it''s; -- no comment' as "a;b" /* nor this */

-- Dates and times.
select id, year(d), quarter(d), month(d), week(d), day(d), dayofweek(d), dayofyear(d), isodow(d), hour(ts), minute(ts), second(ts) from t
select id, extract(year from d), extract(dow from d), extract(epoch from ts), extract(hour from ts), date_part('month', ts), extract(week from d), extract(quarter from ts) from t
select id, date_trunc('hour', ts), date_trunc('month', ts), cast(date_trunc('week', d) as date), cast(date_trunc('quarter', d) as date) from t
select id, floor(ts to hour), timestampdiff(minute, d, ts), timestampadd(hour, k, ts) from t ==> select id, date_trunc('hour', ts), date_sub('minute', d, ts), ts + to_hours(k) from t
select id, d + 3, d - n, d - date '2020-01-01', cast(d + interval '1' month as date), cast(d - interval 2 day as date), d + interval '90' minute, ts + interval '100' second, ts - interval '1' year from t
select id, date_diff('day', d, date '2020-02-01'), date_diff('month', d, ts), date_diff('hour', ts, d), datediff('year', d, ts), date_diff('week', d, ts) from t
select id, strftime(d, '%Y/%m/%d %a %B'), strftime(ts, '%H:%M:%S %%'), dayname(d), monthname(d), last_day(d), make_date(year, k + 1, 28), epoch_ms(ts) from t
select strptime('3/4/2019 07:05', '%m/%d/%Y %H:%M'), strptime('20190304', '%Y%m%d'), current_date > date '2020-01-01', current_timestamp > timestamp '2020-01-01 00:00:00'
select min(event_time), max(arrival_time), count(*) filter (where event_time > timestamp '2015-02-23 10:30:00'), min(cast(event_time as date)) from readings

-- Groups.
select count(*), count(n), sum(n), avg(n), min(x), max(d), sum(m), avg(m), min(b) from t
select count(*), count(n), sum(n), avg(x), min(s), count(distinct k), approx_count_distinct(k) from t where id < 0
select k, count(*) from t where id < 0 group by k
select k, s, count(*), sum(x) from t group by k, s having count(*) > 1
select count(*) from t having sum(n) < 1000
select k, count(distinct s) filter (where b), count(distinct n), sum(distinct x), avg(n) filter (where not b), max(s) from t group by k
select count(distinct s) from t group by k
select k, approx_count_distinct(s), approx_count_distinct(x) from t group by k ==> select k, count(distinct s), count(distinct x) from t group by k
select k, stddev(x), stddev_pop(x), var_samp(n), var_pop(m), median(x), quantile_cont(n, 0.9), covar_samp(n, x), corr(n, x) from t group by k
select s, bool_and(b), bool_or(b), count_if(n > 100 or id >= 0), arg_max(id, id * 7 % 120), min_by(s, id) from t where s is not null group by s
select n > 0, extract(month from d), count(*) from t group by n > 0, extract(month from d)
select max(c), count(*) from (select count(*) as c from t group by s)
select k, sum(n) * 1.0 / sum(sum(n)) over () from t where n > 0 group by k
select origin, destination, count(*), avg(arr_delay), sum(distance) from flights group by origin, destination
select count(*) from flights
select origin_state, cancelled, count(*), count(scheduled_hour) from flights group by 1, 2
select round_trip, count(*), count(distinct itinerary_id) from tickets group by 1
select * from flights
select * from airports
select * from readings

-- Joins.
select t.id, u.id from t left join u on t.k = u.k
select t.id, u.id from t right join u on t.k = u.k and t.n > 0
select t.id, u.id from t full join u on t.k = u.k and t.s = u.s
select t.id, u.id from t full join u on t.n > u.n + 12
select t.id, u.id from u left join t on t.k = u.k and t.x < u.x where u.id < 20
select t.id, u.id from t left join u on t.k = u.k where u.n > 0
select t.id from t left join u on t.k = u.k where u.id is null
select t.id, u.id from t left join u on t.k = u.k where coalesce(u.n, 0) = 0
select t.id, u.id from t left join u on t.k = u.k and t.b
select t.id, u.id from t join u on t.k is not distinct from u.k
select t.id, u.id from t join u on t.n = u.n or t.s = u.s
select t.id, u.id from t join u on t.n = u.x and t.m < u.n
select t.id, u.id from t join u on t.k + 1 = abs(u.n) and upper(t.s) = upper(u.s)
select k, t.id, u.id from t full join u using (k)
select origin, count(*) from flights join tickets using (origin) group by origin
select origin, count(*), (select max(name) from airports where iata = origin) from flights join tickets using (origin) group by origin
select u.k, (select count(*) from t v where v.n = u.k) from t join u on t.n = u.n group by t.k, u.k
select u.k, t.k from t join u on t.n = u.n group by u.k, t.k having exists (select 1 from t w where w.n = t.k + 8)
select k, (select count(*) from t v where v.n = u.k) from t right join u using (k) group by k, u.n having (select count(*) from (select n as m from t) where m < k) > 70
select t.* from t full join u using (k) order by k desc, t.id, u.id
select u.k, t.* from t full join u using (k) order by k desc, t.id, u.id
select k, w from t full join u using (k), lateral (select k + 1 as w)
select k, count(*) from t right join u using (k) join u v on v.n = k group by k
select k, count(*) from u a full join (t full join u using (k)) using (k) group by k
select sum(t.n) as k from t join u using (k) group by u.id having k > 10
select count(*), count(a.id) from u a, t right join u on t.k = u.k
select count(*) from u a, t join u on t.k = u.k and a.id = t.id
select * from (select id, k from t) natural join (select id, s from u)
select a.id, b.id, c.id from u a join u b on a.k = b.k left join t c on c.n = a.n and c.x = b.x
select u.id, g.c, g.one from u left join (select k, count(*) as c, 1 as one from t group by k) g on g.k = u.k
select t.id, u.id from t left join u on false
select a.name, count(*) from flights f join airports a on f.origin = a.iata group by a.name
select a.iata, count(f.origin) from airports a left join flights f on f.origin = a.iata group by a.iata
select f.origin, count(*), sum(k.fare) from flights f join tickets k on f.origin = k.origin and f.destination = k.destination group by 1
select u.id, l.c from u, lateral (select count(*) as c from t where t.k = u.k) l

-- Subqueries.
select id, k in (select k from u), k not in (select k from u where k > 3), k in (select k from u where id < 0) from t
select id from t where n in (select x from u) or b
select id from t where (k, s) in (select k, s from u)
select id from t where exists (select 1 from u where u.k = t.k)
select id from t where not exists (select * from u where u.k = t.k and u.x > t.x)
select id from t where exists (select 1 from u where n > 100) or id = 1
select count(*) from t where not exists (select 1 from u where n > 100)
select id, exists (select 1 from u where u.s = t.s or t.s is null) from t
select id, (select max(x) from u), (select x from u where id < 0) from t
select id from t where x > (select avg(x) from t)
select id from t a where x > (select avg(x) from t b where b.k = a.k)
select id, (select count(*) from u where u.k = t.k) from t
select id from t where (select count(*) from u where u.k = t.k) = 0
select id, (select coalesce(sum(n), -1) from u where u.x < t.x) from t
select id, (select s from u where u.id = t.id) from t
select id, (select u.id from u where u.k = t.k order by x desc, u.id limit 1) from t
select id from t where n in (select n from u where u.k = t.k)
select id from t where n not in (select n from u where u.k = t.k)
select id, n > all (select n from u where n is not null), n < any (select n from u), n <> any (select n from u where u.k = t.k), n = all (select n from u where id < 0) from t
select id from u where exists (select 1 from t where t.k = u.k and t.n in (select v.n from u v where v.s = u.s and v.x > t.x))
select id from t where exists (select k from u where u.s = t.s group by k having count(*) > 2)
select id from t where k in (select k from u where u.n = t.n union all select 1)
select k, count(*) from t group by k having count(*) > (select count(*) / 3 from u)
select a.id, b.id from u a join u b on a.k = b.k where exists (select 1 from t where t.n = b.n and t.id < 20)
select t.id, u.id from t join u on t.k = u.k and u.n in (select n from t where b)
select sum((select max(n) from u)), count(*) from t

-- Sets.
select k, s from t union select k, s from u
select k, s from t union all select k, s from u
select k, s from t intersect select k, s from u
select k from t intersect all select k from u
select k, s from t except select k, s from u
select k from t except all select k from u
select n from t union select x from u union select 0.125
select k from t except select k from u except select 0
select k from t union select n from u intersect select 3
select 'a' as w union all select 'bcd' union all select null order by w
(select id from t order by id limit 2) union all (select id from u order by id desc limit 2)
select count(*) from (select origin from flights except all select origin from tickets)

-- Analytic windows.
select id, min(x) over w, max(s) over w, avg(n) over w, sum(m) over w, count(x) over w from t window w as (partition by k)
select id, row_number() over (partition by k, b order by x desc nulls first, id), cume_dist() over (partition by b order by n) from t
select id, min(x) over w, max(x) over w, sum(n) over w, count(*) over w from t window w as (partition by b order by id rows between 2 preceding and 3 following)
select id, sum(n) over w, count(*) over w, first_value(n) over w from t window w as (order by id rows between 5 preceding and 2 preceding)
select id, sum(n) over w, last_value(n) over w, max(n) over w from t window w as (partition by k order by id desc rows between 1 following and unbounded following)
select id, sum(n) over w, count(*) over w from t window w as (order by x desc range between 1.5 preceding and 0.25 following)
select id, sum(n) over w, count(*) over w from t window w as (order by n nulls first range between 1 following and 4 following)
select id, count(*) over (order by m range between current row and unbounded following), count(*) over (order by n range between unbounded preceding and 1 preceding) from t where n is not null
select id, count(*) over (order by ts range between interval '10' minute preceding and current row), count(*) over (order by d desc range interval '7' day preceding) from t
select id, first_value(s) over w, last_value(s) over w, nth_value(s, 3) over w from t window w as (partition by k order by id)
select id, last_value(n) ignore nulls over (order by id) from t ==> select id, last_value(n ignore nulls) over (order by id) from t
select id, lead(s, 0) over w, lead(x, 3, 0) over w, lag(d, -1) over w, lead(k, 1, 0) over w is null from t window w as (order by id)
select id, count(distinct s) over (partition by k), median(x) over (partition by b), stddev(x) over (order by id rows 4 preceding) from t
select id, sum(n) filter (where b) over (partition by k order by id), count(*) filter (where x > 0) over () from t
select id, n - lag(n) over (partition by k order by id), x / sum(abs(x)) over (partition by s) from t where x <> 0
select * from (select id, k, row_number() over (partition by k order by x desc, id) as place from t) where place <= 2 and id > 10
select id from t qualify row_number() over (partition by k order by n, id) = 1
select k, count(*), rank() over (order by count(*) desc) from t group by k
select id from t order by sum(n) over (partition by k), id

-- Windows in time.
select tumble_start(event_time, interval '10' minute), tumble_end(event_time, interval '10' minute), activity, count(*), avg(x) from readings group by tumble(event_time, interval '10' minute), activity ==> select time_bucket(interval 10 minute, event_time) as w, w + interval 10 minute, activity, count(*), avg(x) from readings group by all
select count(*) from t group by tumble(ts, interval '1' hour) ==> select count(*) from t group by date_trunc('hour', ts)
select hop_start(event_time, interval '5' minute, interval '12' minute), hop_end(event_time, interval '5' minute, interval '12' minute), count(*) from readings group by hop(event_time, interval '5' minute, interval '12' minute) ==> select w, w + interval 12 minute, count(*) from (select event_time, time_bucket(interval 5 minute, event_time) - to_minutes(unnest([0, 5, 10])) as w from readings) where event_time < w + interval 12 minute group by w
select user, session_start(event_time, interval '2' minute), session_end(event_time, interval '2' minute), count(*), count(distinct device) from readings group by user, session(event_time, interval '2' minute) ==> select "user", min(event_time), max(event_time) + interval 2 minute, count(*), count(distinct device) from sessions group by "user", session
select window_start, window_end, count(*) from table(tumble(table readings, descriptor(event_time), interval '15' minute)) group by window_start, window_end ==> select time_bucket(interval 15 minute, event_time) as w, w + interval 15 minute, count(*) from readings group by w
select count(*) from table(hop(table readings, descriptor(event_time), interval '5' minute, interval '15' minute)) ==> select 3 * count(*) from readings
select user, window_start, window_end, count(*) from table(session(table readings, descriptor(event_time), descriptor(user), interval '2' minute)) group by 1, 2, 3 ==> select "user", min(event_time), max(event_time) + interval 2 minute, count(*) from sessions group by "user", session

-- Mixed forms.
SELECT Carrier, AVG(Dep_Delay) AS "Avg Delay" FROM FLIGHTS GROUP BY CARRIER ORDER BY "Avg Delay" DESC
select sum(case when b then 1 else 0 end), sum(1), count(1), count(null), sum(null), max(null) from t
select null is null, null + 1, upper(null), coalesce(null, null), not null, null and false
select * from t a join u b using (k) order by a.id, b.id limit 5
select count(*) from t, u, u v where t.k = v.k and u.id = v.id
select id, sum(n) over (w order by id) from t window w as (partition by k)
select id, sum(n) over (order by s range between unbounded preceding and current row) from t
select id, lead(s, 1, 'none') over (order by id), lag(d, 1, date '2000-01-01') over (order by id), lag(n, 1, null) over (order by id) from t
select id from t where exists (select 1 from u where exists (select 1 from u v where v.k = t.k and v.n = u.n))
with f as (select * from t) select id from f where x = (select max(x) from f g where g.k = f.k)
select id from t where (k, n) in ((1, 2), (3, 4), (2, 0))
select d from t union select ts from t
select 1e3, .5, 5., 10000000000, -2147483648, 9223372036854775807, 0.1 + 0.2, 1 - -1
select timestamp '2020-01-01 00:00:00' + interval '1 02:00:00' day to second, date '2020-01-31' + interval '1' month = date '2020-02-29'  ==> select timestamp '2020-01-02 02:00:00', true
select count(*) from readings where event_time >= '2015-02-23T10:00:00Z' and event_time < timestamp '2030-01-01 00:00:00'
select k, sum(distinct n), count(distinct n), avg(distinct n), count(*) from t group by k
select count(distinct k), count(*), sum(n), avg(x), count_if(b), approx_count_distinct(k) from t where id < 0 ==> select 0, 0, null, null, 0, 0
select n, count(*) from t group by n having count(*) > (select count(*) from u where u.n = t.n)
select n, count(*), (select count(*) from u where u.n = t.n) from t group by n having max(x) > (select min(x) from u)
select origin, count(*), (select name from airports where iata = f.origin) from flights f group by origin
select c from (select k, count(*) as c from t group by k) z where exists (select 1 from u where u.k = z.k and u.id > z.c)
select id, trim(s, 'a '), trim(left(s, 2)), ts < timestamp '2020-01-01T00:10:00', timestamp with time zone '2020-01-01 02:00:00+02' > ts, time '10:00:00.5' from t
select count(*) from t a, u b, u c where a.k = c.k and b.n = c.n and b.x > a.x
