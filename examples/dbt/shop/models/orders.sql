select id, day, region, cents from {{ ref('raw_orders') }} where status = 'paid'
