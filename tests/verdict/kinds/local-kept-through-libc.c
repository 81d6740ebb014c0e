// expect: safe
// flags: --level safety
// twin: WRONG
// fails: copied parsed
// With WRONG, a callee has libc store the address of a local outside.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
#include <string.h>
int global;

//@ requires \valid(o); ensures *o == p;
void keep(int **o, int *p) { memcpy(o, &p, sizeof p); }

//@ requires \valid(o);
void copied(int **o) {
  int x = 1;
  keep(o, EITHER(&global, &x));
}

//@ requires valid_read_string(s) && \valid(end) && \separated(end, s + (..));
void scan(char *s, char **end) { strtol(s, end, 10); }

//@ requires \valid(end);
void parsed(char **end) {
  char text[2] = "1";
  EITHER(*end = 0, scan(text, end));
}
