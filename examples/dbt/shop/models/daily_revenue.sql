{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='day') }}

select day, region, sum(cents) as cents
from {{ ref('orders') }}
where day = '{{ var("day") }}'
group by day, region
