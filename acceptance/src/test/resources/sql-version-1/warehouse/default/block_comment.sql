select 1 /* a /* b */ + 1 -- */ + 2
 as n
