// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety --no-cross-check
// says: enter the scope of a local twice
// fails: into_a_block from_a_switch over_a_declaration
// Wrong: the first two divide by zero and the third reads an indeterminate x, each on its second visit of x's scope.
int into_a_block(int n) {
  int z = 1;
  {
    int x;
    x = 0;
    if (n) goto out;
  back:
    return 1 / z;
  }
out:
  z = 0;
  goto back;
}

int from_a_switch(int n) {
  int z = 1;
  switch (n) {
    int x;
  case 1:
    x = 0;
    break;
  default:
  back:
    return 1 / z;
  }
  z = 0;
  goto back;
}

int over_a_declaration(void) {
  goto first;
back:;
  int x;
  return x;
first:
  x = 1;
  goto back;
}
