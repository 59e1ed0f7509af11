INSERT OVERWRITE TABLE daily_sales PARTITION (ds = '{{ ds }}')
SELECT region, SUM(cents) FROM orders WHERE ds = '{{ ds }}' GROUP BY region
