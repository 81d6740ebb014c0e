// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: by_precondition by_assertion
// With WRONG, each range ends in the padding. Eva finds it valid; WP finds it false, and would prove all that follows.
#ifdef WRONG
#define LAST 3
#else
#define LAST 2
#endif
struct record { char name[3]; int id; };
/*@ requires \valid(&p->name[0] + (0 .. LAST)); assigns p->name[0]; */
void mark(struct record *p) { p->name[0] = 1; }
int by_precondition(int a) { struct record v = {{0}, 7}; mark(&v); return 100 / (a != 1 || LAST == 2); }
int by_assertion(int a) { struct record v = {{0}, 7}; /*@ assert \valid(&v.name[0] + (0 .. LAST)); */ return 100 / (a != 1 || LAST == 2); }
volatile int in;
int main(void) { while (in) { by_precondition(in); by_assertion(in); } return 0; }
