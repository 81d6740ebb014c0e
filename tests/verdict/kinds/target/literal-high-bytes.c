// expect: safe
// flags: --level safety --machdep aarch64
// twin: WRONG
// fails: after_literal
// says: the type of a choice with a `void *`
// With WRONG, the first was proved from a contradiction about the literal, and the second from Frama-C's type.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
int after_literal(int x) { return (int)strlen("\303\251") / EITHER(2, x); }

/*@ ensures \result == sizeof(int); */
int choice(int *typed, void *untyped) { return sizeof(*EITHER(typed, (typed ? typed : untyped))); }
