// expect: safe
// flags: --level safety
// twin: WRONG
// fails: f
// With WRONG, a structure is said to be apart from its member.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct { int a, b; } v, w;

void f(void) { /*@ assert \let q = &v + 0; \separated(q, &EITHER(w, v).b); */ }
