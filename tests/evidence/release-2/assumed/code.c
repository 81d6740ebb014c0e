#include <stdlib.h>

/*@ assigns \nothing; ensures \result == n / 2; */
static int half(int n) { return n / 2; }

/*@ requires 0 <= m <= 1; assigns \nothing; ensures \result == m; */
int mode(int m) {
  if (m > 1) return 7;
  return m;
}

/*@ assigns \nothing; */
void wait_for(int n) {
  /*@ loop assigns n; */
  while (n > 0) n = half(n);
}

/*@ assigns \nothing; ensures \result > 0; */
int positive(int n) {
  if (n <= 0) exit(1);
  return n;
}

/*@ requires \valid_read(w); assigns \nothing; */
int has_halves(const int *w) { return (const short *)w != 0; }

void relax(void) {
  __asm__ volatile("nop");
  __asm__ volatile("nop");
}

/*@ assigns \nothing; */
void nearly(int x) {
  // @ assert x > 0;
}

/*@ requires \valid(p) && \valid(q); */
unsigned bump(unsigned *p, unsigned *q) { return (*p)++ + *q; }

int wide(void) {
  long double x = 1;
  return x > 0;
}

static void tidy(void) {}
void on_exit_tidy(void) { atexit(tidy); }

extern int verbosity __asm__("log_level");
int is_verbose(void) { return verbosity > 0; }
