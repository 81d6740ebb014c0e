// expect: safe
// flags: --level safety
// twin: WRONG
// fails: denied listed
// With WRONG, WP would let a member of three bits be 8.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct b { unsigned x EITHER(, :3); };
/*@ lemma reflexive: \forall \list<int> l; \length(l) >= 0; */

/*@ requires s.x == 8 || EITHER(\false, \true); ensures !(\forall struct b t; t.x < 8); */
void denied(struct b s) {}

/*@ requires EITHER(8 \in {(integer)t.x | struct b t}, \true); */
void listed(void) {
  //@ assert 8 \in {(integer)t.x | struct b t};
}
