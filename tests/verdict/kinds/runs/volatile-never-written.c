// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, a volatile local is read before any write.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) {
  volatile int level EITHER(= 0, );
  return level > 0;
}
