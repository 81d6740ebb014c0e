// Corrected: an invariant places the pointer.
/*@ requires 0 <= size && \valid_read(from + (0 .. size - 1)); assigns \nothing; */
int has_zero(const char *from, int size) {
  /*@ loop invariant 0 <= seen <= size && from == \at(from, Pre) + seen;
      loop assigns seen, from; loop variant size - seen; */
  for (int seen = 0; seen < size; seen++)
    if (*from++ == 0) return 1;
  return 0;
}
