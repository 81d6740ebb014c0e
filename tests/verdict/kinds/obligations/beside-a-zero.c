// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: by_a_size unwritten
// With WRONG, each has a fault in an operand that a conversion to _Bool would fold away.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int by_a_size(void) { int z = EITHER(1, 0); _Bool b = (sizeof(int) - sizeof(unsigned)) * (1 / z); return b; }
int unwritten(void) { int x EITHER(= 1, ); _Bool b = 0 * x; return b; }

int main(int argc, char **argv) {
  if (argc == 1) return by_a_size();
  if (argc == 2) return unwritten();
  return 0;
}
