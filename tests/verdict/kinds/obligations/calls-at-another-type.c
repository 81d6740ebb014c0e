// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: no_result constant_pointee two_attributes computed_rank no_string
// With WRONG, each call breaks the type or the declaration of its function.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
static int one(void) { return 1; }
static int read(int *p) { return *p; }
int x;
enum { SECOND = 2 };
__attribute__((nonnull(1))) __attribute__((nonnull)) int differ(int *p, int *q) { return p != q; }
__attribute__((nonnull(1, SECOND))) int same(int *p, int *q) { return p == q; }

int no_result(void) { EITHER(int, void) (*f)(void) = (EITHER(int, void) (*)(void))one; f(); return 0; }
int constant_pointee(void) { void *v = (void *)read; int (*f)(EITHER(, const) int *) = v; return f(&x); }
int two_attributes(void) { return differ(&x, EITHER(&x, 0)); }
int computed_rank(void) { return same(&x, EITHER(&x, 0)); }
int no_string(void) { char *s = EITHER("a", 0); return printf("%.0s", s); }

int main(int argc, char **argv) {
  if (argc == 1) return no_result();
  if (argc == 2) return constant_pointee();
  if (argc == 3) return two_attributes();
  if (argc == 4) return computed_rank();
  if (argc == 5) return no_string();
  return 0;
}
