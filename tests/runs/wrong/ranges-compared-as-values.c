// Wrong: only the first cell is copied.
int a[3] = {1, 2, 3}, b[3];
int main(void) { b[0] = a[0];
  //@ assert b[0 .. 2] == a[0 .. 2];
  return 0; }
