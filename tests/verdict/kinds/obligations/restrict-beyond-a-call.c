// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: global members lent reassigned
// With WRONG, each reaches the object of a restrict pointer in a second way.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#define RESTRICT EITHER(, restrict)
int x, y;
int *RESTRICT shared = &x;
struct slot { int *RESTRICT cell; };

void global(void) { *shared = 1; }
void members(void) { struct slot s[2] = { { &x }, { &x } }; for (int i = 0; i < 2; i++) *s[i].cell = i; }
void lent(void) { int *RESTRICT p = &x; int *const *pp = (int *const *)&p; **pp = 1; x = 2; }
int reassigned(int *RESTRICT p, int *q) { p = q; *p = 1; return *q; }

int main(void) { x = 2; global(); members(); lent(); return reassigned(&x, &y); }
