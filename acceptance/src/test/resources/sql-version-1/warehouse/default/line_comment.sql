select 500 // 100
 + 1 as n
