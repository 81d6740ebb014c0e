// expect: proved
// These are true, and are no slip.
#define LEAST 0
/*@ requires \true; requires 0 <= u && 0 <= LEAST; assigns \nothing; ensures \result == u; */
unsigned same(unsigned u) { return u; }
