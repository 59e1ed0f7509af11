create table if not exists orders (
  day text not null,
  id integer not null,
  customer text,
  region text not null,
  cents integer not null,
  primary key (day, id)
);

create table if not exists revenue (
  day text not null,
  region text not null,
  orders integer not null,
  cents integer not null,
  primary key (day, region)
);
