-- A database that already has objects may have copies, which must all look for cards under one name. So it is made of
-- what they share. The empty home makes each wait at first, as the others may not be upgraded yet.
-- See engine/src/outputs/sharing.ts.
DO $$
BEGIN
  IF EXISTS (SELECT FROM "OutputObject") THEN
    INSERT INTO "Setting" (name, value)
    SELECT 'outputStoreVisits', json_build_object(
      'object', 'zonda-visit-' || md5(concat(extract(epoch FROM min(applied_at)), (SELECT value FROM "Setting" WHERE name = 'secretKeys'))),
      'cards', '[]'::json,
      'home', ''
    )::text
    FROM _zonda_migrations
    ON CONFLICT DO NOTHING;
  END IF;
END $$;
