// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --want wp
// says: \initialized(&unchecked.val)
// says: \initialized(&overwritten.val)
// says: \initialized(&to_caller)
// says: \initialized(&to_global)
// says: every member of the result of make()
// says: \initialized(&in_loop.val)
// says: \initialized(&nested)
// says: \initialized(&relayed.val)
// says: \initialized(&stale.val)
struct r { int ok; int val; };
struct r table[2];
/*@ assigns \nothing; ensures \result.ok == (x > 0 ? 1 : 0); ensures x > 0 ==> \result.val == x; */
struct r make(int x) { struct r v; v.ok = x > 0; if (x > 0) v.val = x; return v; }
/*@ assigns \nothing; */
int f1(int x) { struct r unchecked = make(x); return unchecked.val; }
/*@ assigns \nothing; */
int f2(void) { struct r a, overwritten = {1, 2}; a.ok = 1; overwritten = a; return overwritten.val; }
/*@ requires \valid(out); assigns *out; */
void f3(struct r *out) { struct r to_caller; to_caller.ok = 1; *out = to_caller; }
/*@ assigns table[0]; */
void f4(void) { struct r to_global; to_global.ok = 1; table[0] = to_global; }
/*@ assigns table[1]; */
void f5(int x) { table[1] = make(x); }
/*@ assigns \nothing; */
int f6(void) {
  struct r a, in_loop = {1, 2};
  a.ok = 0;
  /*@ loop invariant 0 <= i <= 2; loop assigns i, in_loop; loop variant 2 - i; */
  for (int i = 0; i < 2; i++) in_loop = a;
  return in_loop.val;
}
/*@ assigns \nothing; */
int f7(void) { struct r nested; nested.ok = 1; struct r both[1] = {nested}; return both[0].val; }
/*@ assigns \nothing; */
struct r relay(int x) { return make(x); }
/*@ assigns \nothing; */
int f8(int x) { struct r relayed = relay(x); return relayed.val; }
/*@ assigns \nothing; */
int f9(void) { struct r stale = {0, 0}; stale = make(stale.ok); return stale.val; }
