// Wrong: errno may be any number after a failed call.
#include <errno.h>
#include <stdio.h>
int nondet_int(void);
int main(void) { int n = nondet_int(), t[3] = {0};
  if (n < 0 || n > 10) return 0;
  if (n > 20) return errno;
  FILE *f = fopen("a/b", "r");
  return f ? fclose(f) : t[errno]; }
