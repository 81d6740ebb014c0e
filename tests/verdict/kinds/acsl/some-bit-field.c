// expect: safe
// flags: --level safety
// twin: WRONG
// says: structure with bit-fields
// With WRONG, a lemma says that a bit-field of two bits can hold 9.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct flags { unsigned mode EITHER(, : 2); };
/*@ lemma some: \forall struct flags f; \exists struct flags g; g.mode == EITHER(f.mode, 9); */

void nothing(void) {}
