// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: after_padding after_a_string through_const complement rounded outer_call first_pointer
// fails: moved_then_cast compares_padding narrowed release denied
// Eva reads each clause as WP does, and drops no execution. With WRONG, each case fails.
#include <stdlib.h>
#include <string.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile int in;
struct padded { char c; int i; } zeroed;
/*@ requires \valid(p); assigns *p; ensures \initialized(p); */
void fill(struct padded *p) { p->c = 1; p->i = 2; }
int after_padding(void) { struct padded own; int a[2] = {0}; fill(&zeroed); fill(&own); return a[EITHER(own.c, own.i)]; }
int compares_padding(void) { struct padded own EITHER(= {0}, ); own.c = 0; own.i = 0; return memcmp(in ? &own : &zeroed, &zeroed, EITHER(1, sizeof own)); }

char text[8];
/*@ requires \valid(b + (0 .. 7)); assigns b[7]; ensures valid_read_string(b); */
void terminate(char *b) { b[7] = 0; }
int after_a_string(void) { char own[8] EITHER(= "", ); terminate(text); terminate(own); return strlen(own) > 2; }

/*@ requires p == \null || \valid(p); assigns \nothing; */
int get(const int *p) { return p ? *p : 1; }
int through_const(void) { int x = EITHER(2, 0); return 10 / get(in ? &x : 0); }

void complement(unsigned x) { /*@ assert EITHER(~x < 0, ~x > 0); */ }
int rounded(int n) { float f = n; int a[1] = {0}; return n >= 0 && f <= 16777216.0f && n > 16777216 ? a[EITHER(0, 1)] : 0; }

struct record { char name[4]; int id; };
void outer_call(char *up, int depth) { struct record r = {"abc", 1}; if (up) up[EITHER(3, 4)] = 0; if (depth) outer_call(r.name, depth - 1); }
struct span { char *data; int length; };
void first_pointer(void) { struct record r = {"abc", 1}; struct span s = {r.name, 4}; (*(char **)&s)[EITHER(3, 4)] = 0; }
struct table { struct { int tag, value; } items[2]; int count, spare; } table;
void moved_then_cast(void) { *(int *)(table.items + EITHER(1, 2)) = 7; }
int narrowed(int n) { double d = n / 1e8; return (float)d >= 4.0f && d < 4 ? 10 / EITHER(1, 0) : 0; }

/*@ requires \valid(p) && EITHER(!now, \true); ensures \valid(p); */
void release(int *p, int now) { if (now) free(p); }
void allocated(void) { int *p = malloc(sizeof *p); if (p) release(p, EITHER(0, in)); }
/*@ requires \valid_read(s + (0 .. 3)) && s[3] == 0 && EITHER(\true, !valid_read_string(s)); assigns \nothing; */
int divide(char *s, int d) { return 10 / d; }
int denied(void) { char s[4]; s[3] = 0; return divide(s, (in & 1) + EITHER(1, 0)); }

int main(void) {
  while (in)
    switch (in) {
    case 0: after_padding(); break;
    case 1: after_a_string(); break;
    case 2: through_const(); break;
    case 4: complement(5); break;
    case 5: rounded(in); break;
    case 6: outer_call(0, 2); break;
    case 7: first_pointer(); break;
    case 8: moved_then_cast(); break;
    case 3: compares_padding(); break;
    case 9: narrowed(in); break;
    case 10: allocated(); break;
    case 11: denied(); break;
    }
  return 0;
}
