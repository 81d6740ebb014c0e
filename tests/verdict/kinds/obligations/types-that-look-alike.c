// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: as_bool other_enum other_pointer wide_literal other_member filled_by_scanf
// With WRONG, each reads an object at a type that has its size or its kind, and may not alias it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
enum light { DARK, LIT };
enum door { SHUT, OPEN };
struct sample { int count; float mean; };

int as_bool(void) { int x = 1; EITHER(char, _Bool) *p = (void *)&x; return *p; }
int other_enum(void) { enum light x = LIT; void *v = &x; enum EITHER(light, door) *p = v; return *p; }
int other_pointer(void) { float x = 1, *p = &x; void *v = &p; EITHER(float, double) **q = v; return *q != 0; }
int wide_literal(void) { const void *v = L"ab"; return *(const EITHER(unsigned char, float) *)v > 0; }
int other_member(void) {
  struct sample one = { 1, 2 }, *s = malloc(sizeof *s);
  if (!s) return 0;
  *s = one;
  void *v = s;
  return ((int *)v)[EITHER(0, 1)] > 0;
}
int filled_by_scanf(void) {
  void *v = calloc(1, sizeof(float));
  if (!v || scanf(EITHER("%d", "%f"), (EITHER(int, float) *)v) != 1) return 0;
  return *(int *)v > 0;
}

int main(int argc, char **argv) {
  if (argc == 1) return as_bool();
  if (argc == 2) return other_enum();
  if (argc == 3) return other_pointer();
  if (argc == 4) return wide_literal();
  if (argc == 5) return other_member();
  if (argc == 6) return filled_by_scanf();
  return 0;
}
