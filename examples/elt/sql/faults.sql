-- One row for each thing that is wrong with the day.
select 'There are no orders.' as fault
where not exists (select 1 from orders where day = '{{ ds }}')
union all
select 'Order ' || id || ' has no customer.' from orders where day = '{{ ds }}' and customer is null
union all
select 'Order ' || id || ' has a negative amount.' from orders where day = '{{ ds }}' and cents < 0;
