// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: with_string through_pointer by_cases
// With WRONG, each callee stays inside what it requires, and that is more than the member.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
struct user { char name[4]; int admin; } user;
volatile int input;

/*@ requires valid_read_string(s) && 0 < n <= 8 && \valid(d + (0 .. n - 1)); assigns d[n - 1]; */
void put(char *d, int n, const char *s) { d[n - 1] = s[0]; }
void with_string(void) { put(user.name, EITHER(4, 5), "x"); }

/*@ requires 0 < n <= 8 && \valid(p + (0 .. n - 1)); assigns p[n - 1]; */
void mark(char *p, int n) { p[n - 1] = 1; }
void (*callback)(char *, int) = mark;
void through_pointer(void) { callback(user.name, EITHER(4, 8)); }

/*@ requires (!wide && \valid(p + (0 .. 3))) || (wide && \valid(p + (0 .. 7))); assigns p[0 .. 7]; */
void mark_end(char *p, int wide) { p[wide ? 7 : 3] = 1; }
void by_cases(void) { mark_end(user.name, EITHER(0, 1)); }

int main(void) {
  with_string();
  through_pointer();
  by_cases();
  return 0;
}
