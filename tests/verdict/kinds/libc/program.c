// expect: safe_from_entry
// flags: --level program
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
volatile int in;

int main(void) {
  int t[1] = { 0 };
  char b[4];
  int *p = calloc(2, sizeof *p);
  if (!p) return errno;
  errno = 0;
  int *q = realloc(p, 16);
  if (!q) { perror("realloc"); free(p); exit(1); }
  memcpy(b, "abc", in ? 4 : 0);
  printf("%d %s\n", t[q[1]] + t[tolower('I') - 'i'] + t[rand() < 0], "done");
  free(q);
  return 0;
}
