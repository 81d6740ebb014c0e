// expect: PROPERTY_NOT_PROVED
// flags: --level safety --no-cross-check
// says: now may give two
// says: last_error may give two
// says: counter may give two
// says: property same_clock is not proved
// says: property same_terminal is not proved
// says: property same_sample is not proved
// Wrong: each of these functions reads something that changes by itself.
#include <errno.h>
#include <time.h>
#include <unistd.h>
volatile int port;

/*@ assigns \result \from port; */
int sample(void);

/*@ assigns \nothing; */
long now(int x) { return time(0); }

int last_error(void) { return errno; }
int ticked(int x) { return clock() > 0; }
int terminal(int x) { return isatty(x); }
int device(int x) { return sample(); }

/*@ assigns \nothing; */
unsigned counter(void) {
  unsigned low;
  __asm__ volatile("rdtsc" : "=a"(low) : : "edx");
  return low;
}

/*@ relational \forall int a; \callpure(now, a) == \callpure(now, a);
    relational \callpure(last_error) == \callpure(last_error);
    relational \callpure(counter) == \callpure(counter);
    relational same_clock: \forall int a, b; \callpure(ticked, a) == \callpure(ticked, b);
    relational same_terminal: \forall int a, b; a == b ==> \callpure(terminal, a) == \callpure(terminal, b);
    relational same_sample: \forall int a, b; \callpure(device, a) == \callpure(device, b); */
