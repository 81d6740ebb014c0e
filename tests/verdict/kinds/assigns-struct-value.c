// expect: proved
struct range { int lo, hi; };
struct range table[4];
/*@ predicate is_unit(struct range r) = r.lo == 0 && r.hi == 1; */
/*@ requires 0 <= i < 4; assigns table[i] \from i; ensures is_unit(table[i]); */
void reset(int i) { table[i].lo = 0; table[i].hi = 1; }
