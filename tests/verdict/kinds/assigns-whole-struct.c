// expect: UNCONSTRAINED_ASSIGNS
struct range { int lo, hi; };
/*@ requires \valid(r); assigns *r; ensures r->lo == 0; */
void reset(struct range *r) { r->lo = 0; r->hi = -5; }
