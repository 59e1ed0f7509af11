-- Sample orders for PostgreSQL, with the values that a careless CSV would change.
create table orders (id bigint primary key, day date not null, note text, total numeric(20, 2), placed_at timestamptz);
insert into orders values
  (1, '2026-01-12', E'Ring twice, say "hello"\nand wait', 19.90, '2026-01-12 09:30:00.123456+01'),
  (2, '2026-01-12', '', 123456789012345678.91, '2026-01-12 10:00:00+00'),
  (9007199254740993, '2026-01-12', null, null, null),
  (4, '2026-01-13', 'Zürich', 5.00, '2026-01-13 12:00:00+00');
