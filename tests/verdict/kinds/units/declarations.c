// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// with: declarations-other.c
// says: a declaration of constant that differs
// says: a declaration of table that differs
// says: a declaration of status that differs
// says: a declaration of text that differs
// says: a declaration of wide that differs
// says: a declaration of pair that differs
// says: a declaration of own that differs
// says: a declaration of inner that differs
// says: a declaration of loose that differs
// says: a declaration of peek that differs
// says: an external definition of divisor that differs
// Wrong: the other unit defines each of these otherwise.
extern int constant, table[2], status, own;
extern char *text;
extern long wide;
extern struct pair { int low, high; } pair;
extern char loose[8] __attribute__((aligned(8)));
int peek(int *p);
inline int divisor(int x) { return 1; }

void store(void) { constant = 2; table[1] = 2; }
int load(void) { return status == own && text && wide && pair.low && loose[0]; }
void block(void) { extern int inner; inner = 1; }
int call(void) { return peek(&status) && divisor(0); }
