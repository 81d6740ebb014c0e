// expect: UNSUPPORTED_CONSTRUCT
// expect 33: GOAL_NOT_VALID
// says 25: lowers an alignment
// Wrong: GCC gives 10.
typedef long long loose __attribute__((aligned(2)));

/*@ assigns \nothing; ensures \result == 16; */
int size(void) {
  struct { char c; loose x; } v;
  return sizeof v;
}
