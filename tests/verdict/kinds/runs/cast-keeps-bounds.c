// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the pointer is before its array, and a cast that drops const does not hide that.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct cell { int x; };
struct { int id; struct cell cells[2]; } record;
int main(void) { const struct cell *c = record.cells; c -= EITHER(0, 1); ((struct cell *)c)->x = 1; return 0; }
