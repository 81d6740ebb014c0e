// expect: proved
// The targets of these calls are in constant tables, assignments and preconditions.
/*@ assigns \nothing; ensures \result == 1; */
static int one(void) { return 1; }
/*@ assigns \nothing; ensures \result == 2; */
static int two(void) { return 2; }
static int (*const plain[2])(void) = { one, two };
struct command { const char *name; int (*run)(void); };
static const struct command commands[] = { { "one", one }, { "none", 0 }, { "two", two } };

/*@ requires i < 2; assigns \nothing; ensures \result == i + 1; */
int indexed(unsigned i) { return plain[i](); }
/*@ requires i < 3; assigns \nothing; ensures i == 2 ==> \result == 2; */
int by_entry(unsigned i) { const struct command *c = &commands[i]; return c->run ? c->run() : -1; }
/*@ assigns \nothing; ensures \result == (k ? 1 : 2); */
int chosen(int k) { int (*f)(void) = k ? one : two; return f(); }
/*@ requires f == one; assigns \nothing; ensures \result == 1; */
int given(int (*f)(void)) { return f(); }
