// expect: safe
// flags: --level safety
// twin: WRONG
// open: apart
// With WRONG, the pointer may be the address of the variable.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int h;
/*@ lemma apart: \forall int *p; EITHER(p != &h, \true) ==> \separated(p, &h); */
void f(void) {}
