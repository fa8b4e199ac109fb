select 1_000, E'\d' as escaped, 2 'alias', U&'\0041' as unicode
