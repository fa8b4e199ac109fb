-- The tables of spec/sensors.sql, from the finest groups of a streaming query.
create or replace temporary function instant(ms bigint) returns string
return date_format(timestamp_millis(ms), "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'");

create or replace temporary view windowed as select start div 600000 * 600000 as w, * from pane;

create or replace temporary view total as select sum(events) as events from pane;

create or replace temporary view by_activity as
select activity, sum(events) as events, count(distinct device) as devices, count(distinct model) as models
from pane group by activity order by 1 nulls last;

create or replace temporary view tumbling as
select instant(w) as window_start, instant(w + 600000) as window_end, events
from (select w, sum(events) as events from windowed group by w) order by 1;

create or replace temporary view tumbling_by_user as
select instant(w) as window_start, instant(w + 600000) as window_end, user, events
from (select w, user, sum(events) as events from windowed group by all) order by 1, 3 nulls last;

create or replace temporary view sliding as
select instant(w) as window_start, instant(w + 600000) as window_end, events
from (select w, sum(events) as events from pane lateral view explode(array(start, start - 300000)) as w group by w)
order by 1;

-- The first and the last event of a pane stand for all of it.
create or replace temporary view edge as
select user, timestamp_millis(first_ms) as time, events from pane
union all select user, timestamp_millis(last_ms), 0 from pane;

-- Spark joins sessions that touch, so its gap is a millisecond short.
create or replace temporary view sessions as
select instant(first_ms) as window_start, instant(last_ms + 600000) as window_end, events
from (select unix_millis(min(time)) as first_ms, unix_millis(max(time)) as last_ms, sum(events) as events
      from (select *, 'all' as key from edge) group by key, session_window(time, '599999 milliseconds'))
order by 1;

create or replace temporary view sessions_by_user as
select instant(first_ms) as window_start, instant(last_ms + 600000) as window_end, user, events
from (select user, unix_millis(min(time)) as first_ms, unix_millis(max(time)) as last_ms, sum(events) as events
      from edge group by user, session_window(time, '599999 milliseconds'))
order by 1, 3 nulls last;

create or replace temporary view motion as
select instant(w) as window_start, instant(w + 600000) as window_end, user, activity, events, mean as magnitude_avg,
       sqrt(greatest(0, squares / events - mean * mean)) as magnitude_stddev, most as magnitude_max
from (select w, user, activity, sum(events) as events, sum(total) / sum(events) as mean, sum(squares) as squares,
             max(most) as most
      from windowed group by all)
order by 1, 3 nulls last, 4 nulls last;
