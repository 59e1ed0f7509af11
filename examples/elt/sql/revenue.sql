delete from revenue where day = '{{ ds }}';

insert into revenue (day, region, orders, cents)
select day, region, count(*), sum(cents) from orders where day = '{{ ds }}' group by day, region;

select region, orders, cents from revenue where day = '{{ ds }}' order by region;
