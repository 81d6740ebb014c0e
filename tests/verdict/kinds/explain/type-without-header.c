// expect: LOAD_FAILED
// cause: input
// says: `int64_t` is an unknown type name
// says: <stdint.h>
long widen(int x)
{
  int64_t wide = x;
  return wide;
}
