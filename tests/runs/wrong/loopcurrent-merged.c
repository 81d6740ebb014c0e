// Wrong: each path has its own start of the turn.
int nondet_int(void);
int main(void) {
  int i = 0;
  while (1) {
    unsigned k = nondet_int();
    if (i == 0 && k * 2654435761u != 0x12345677u) { i++; continue; }
    //@ assert \at(i, LoopCurrent) == 1;
    break;
  }
  return 0;
}
