// expect: proved
struct range { int lo, hi, spare; };
/*@ predicate is_empty(struct range *r) = r->lo == 0 && r->hi == 0;
    predicate is_fresh(struct range *r) = is_empty(r); */
/*@ requires \valid(r); assigns *r; ensures is_fresh(r); */
void reset(struct range *r) { r->lo = 0; r->hi = 0; }
