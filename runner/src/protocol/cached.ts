/** What `cache` has for the key, which is made and kept if there is nothing yet. */
export function cached<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: NoInfer<V>): unknown },
  key: K,
  make: () => V,
): V {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
