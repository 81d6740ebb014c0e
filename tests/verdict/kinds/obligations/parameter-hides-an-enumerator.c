// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// says: the parameter LIMIT, which hides
// With WRONG, a parameter hides an enumerator where it would be taken for one, and the call is of a null pointer.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
enum { LIMIT = 1 };
#define NAME EITHER(limit, LIMIT)
int same(int x) { return x; }
int (*choose(long long NAME))(int) { return NAME > 5 ? 0 : same; }

int main(void) { return choose(EITHER(1, 4294967296))(0); }
