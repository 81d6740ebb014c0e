// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// The jump back over its declaration makes x indeterminate again. With WRONG, only the first turn writes it.
int main(void) {
  int turn = 0;
again:;
  int x;
#ifdef WRONG
  if (turn == 0)
#endif
    x = 1;
  if (turn++ == 0) goto again;
  return x;
}
