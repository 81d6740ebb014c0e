// expect: safe
// flags: --level safety
// twin: WRONG
// fails: same_object overlapping_ranges also_a_global through_a_wrapper restricted_local null_argument
// fails: null_result short_array writes_though_pure reads_though_const load drops_volatile clears_a_constant
// fails: short_of_a_parameter copies_volatile
// Each function keeps what its declarations promise the compiler. With WRONG, each breaks it.
#include <stdint.h>
#include <string.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif

/*@ requires \valid(a) && \valid_read(b); assigns *a; */
void copy_one(int *restrict a, const int *restrict b) { *a = *b; }
void same_object(void) { int x = 0, y = 0; copy_one(&x, EITHER(&y, &x)); }

/*@ requires \valid(a + (0 .. 1)) && \valid_read(b + (0 .. 1)); assigns a[0 .. 1]; */
void copy_two(int *restrict a, const int *restrict b) { a[0] = b[0]; a[1] = b[1]; }
void overlapping_ranges(void) { int t[4] = {0}; copy_two(t, t + EITHER(2, 1)); }

/*@ requires \valid_read(a) && \valid_read(b); assigns \nothing; */
int only_reads(const int *restrict a, const int *restrict b) { return *a == *b; }
int read_twice(int x) { return only_reads(&x, &x); }

int total, other;
/*@ requires \valid(p); assigns *p, total; */
void set_both(int *restrict p) { *p = 1; total = 2; }
void also_a_global(void) { set_both(EITHER(&other, &total)); }

/*@ requires \valid(a) && \valid_read(b); assigns *a; */
void through_a_wrapper(int *EITHER(restrict, ) a, const int *b) { copy_one(a, b); }

int restricted_local(void) { int x = 0, y = 0; int *restrict p = &x, *q = EITHER(&y, &x); *p = 1; return *q; }

/*@ assigns \nothing; */
__attribute__((nonnull)) int is_set(const int *p) { return p != 0; }
int null_argument(int x) { return is_set(EITHER(&x, 0)); }

__attribute__((returns_nonnull)) int *null_result(int x) { return EITHER(&total, x ? &total : 0); }

/*@ requires \valid_read(a); assigns \nothing; */
int first_of_four(const int a[static 4]) { return a[0]; }
int short_array(void) { int t[EITHER(4, 3)] = {0}; return first_of_four(t); }

__attribute__((pure)) int writes_though_pure(void) { int own, *p = EITHER(&own, &total); *p = 1; return other; }

const int limit = 3;
__attribute__((const)) int reads_though_const(void) { return EITHER(limit, other); }

struct EITHER(, __attribute__((packed))) packet { uint8_t kind; uint32_t length; } received;
/*@ requires \valid_read(p); assigns \nothing; */
uint32_t load(const uint32_t *p) { return *p; }
uint32_t length(void) { return load(&received.length); }

volatile int ticks;
int drops_volatile(void) { EITHER(volatile, ) int *p = (EITHER(volatile, ) int *)&ticks; return *p; }

struct account { EITHER(, const) int id; int balance; };
void clears_a_constant(void) { struct account a = {1, 2}; memset(&a, 0, sizeof a); }

/*@ assigns \nothing; */
int is_given(int n, const int a[static n]) { return a != 0; }
int short_of_a_parameter(void) { int t[3] = {0}; return is_given(EITHER(3, 4), t); }

int copies_volatile(void) { int copy; memcpy(&copy, EITHER(&other, (int *)&ticks), sizeof copy); return copy; }
