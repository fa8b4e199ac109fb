select * from (values (1, 2)) a(i, k) join (values (2, 3)) b(k, j) using (k)
