delete from orders where day = '{{ ds }}';

-- The shop's whole answer is bound as one JSON value.
insert into orders (day, id, customer, region, cents)
select '{{ ds }}', value ->> 'id', value ->> 'customer', value ->> 'region', value ->> 'cents'
from json_each({{ page }}, '$.orders');

select count(*) as loaded from orders where day = '{{ ds }}';
