// expect: safe_from_entry
// flags: --level program --precision 3
// twin: WRONG
// fails: main
// With WRONG, the division fails, in code that Eva's equalities would make dead.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct record { char name[4]; int id; } table[3];
volatile int input;
int main(void) {
  struct record *r = &table[input & 1];
  int *id = &r->id;
  r = &table[2];
  return 10 / (*id + EITHER(1, 0));
}
