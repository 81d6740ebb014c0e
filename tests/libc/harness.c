// Inputs for the functions of libc, and the meaning of ACSL over them. main.rs appends a test for each function.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TRIALS = 4000, SLOT = 24, SLOTS = 4, UNTOUCHED = 12345 };
typedef __int128 integer;

// All that a call can be given. Each slot is an object; the last is cut into cells for outputs.
static struct memory {
  union { char bytes[SLOTS][SLOT]; char *pointers[SLOTS][SLOT / sizeof(char *)]; };
  char *strtok_next;
} now, old;
static char allowed[sizeof now];
static void *block, *allocated;
static FILE *stream_to_close;
static size_t heap_before;
static const char *tested;
static int trial, report = 1;

static void check(int holds, const char *what) {
  if (!holds) dprintf(report, "%s: %s (trial %d)\n", tested, what, trial), _exit(0);
}

// Inputs: edge cases, and random ones from a fixed seed.

static uint64_t seed = 88172645463325252u;
static uint64_t next(void) { return seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17; }
#define PICK(type, ...) ({ type all[] = { __VA_ARGS__ }; all[next() % (sizeof all / sizeof *all)]; })

static int64_t any_integer(void) {
  int64_t edge = PICK(int64_t, 0, -1, 16, 36, 65535, INT_MAX, INT_MIN, -INT_MAX, INT64_MAX, INT64_MIN, -INT64_MAX);
  int64_t length = next() % (SLOT + 2), character = trial % 257 - 1;
  return PICK(int64_t, next() % 3, length, length, character, edge, next() >> next() % 64);
}

// The product of two must fit an `integer`.
static uint64_t any_size(void) { uint64_t n = any_integer(); return n > INT64_MAX ? 1ull << 63 : n; }

// The contracts of the functions that round add 1 to the argument, which must be exact.
static double any_real(int may_be_extreme) {
  double usual = ldexp(next() % 100000, (int)(next() % 50) - 30), unit = next() % 1001 / 1000.0;
  double extreme = PICK(double, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_MAX, FLT_TRUE_MIN);
  double size = PICK(double, usual, usual, unit, next() % 8 / 2.0, 88, INFINITY, NAN, may_be_extreme ? extreme : 0);
  return next() % 2 ? size : -size;
}

static char *any_bytes(void) {
  return next() % 16 ? now.bytes[next() % (SLOTS - 1)] + next() % 2 * (next() % SLOT) : 0;
}

static void *any_block(void) { return next() % 4 ? any_bytes() : block; }
static void *any_cells(void) { return next() % 4 ? now.bytes[SLOTS - 1] : 0; }
static const char *any_format(void) { return PICK(const char *, "", "a", " 100%% of a longer text"); }

static FILE *any_stream(void) {
  if (next() % 8 == 0) return 0;
  stream_to_close = fmemopen(0, 32, "w+");
  fputs("line\n\xff\x80 and no end" + next() % 18, stream_to_close), rewind(stream_to_close);
  if (next() % 4 == 0) fclose(stream_to_close), stream_to_close = fopen("/dev/null", next() % 2 ? "r" : "w");
  return stream_to_close;
}

#define ANY(type, may_be_extreme) \
  (type) _Generic((type)0, float: any_real(may_be_extreme), double: any_real(may_be_extreme), size_t: any_size(), \
                  char *: any_bytes(), const char *: any_bytes(), void *: any_block(), const void *: any_bytes(), \
                  char **: any_cells(), wchar_t *: any_cells(), time_t *: any_cells(), FILE *: any_stream(), \
                  default: any_integer())

// No text holds a slash, so each file is made in the test's own directory.
static void prepare(void) {
  if (stream_to_close) fclose(stream_to_close), stream_to_close = 0;
  for (char *p = now.bytes[0]; p < now.bytes[SLOTS]; p++) *p = next() % 8 ? "aAb, 1-9\xff\n"[next() % 10] : 0;
  for (int k = 0; k < SLOTS - 1; k++)
    if (next() % 2)
      strcpy(now.bytes[k], PICK(char *, "", "a", "r", "w", ",", " -0x1fg", "1e999", "99999999999999999999"));
  now.pointers[SLOTS - 1][0] = any_bytes();
  memcpy(now.bytes[2], "x,", 2), strtok(now.bytes[2], ","), now.strtok_next = now.bytes[2] + 2;
  block = malloc(16), allocated = 0, heap_before = 0;
}

// ACSL. Its numbers are exact, and every byte is initialised.

#define WIDE(name, given) \
  __typeof__(_Generic(given, float: (_Float128)0, double: (_Float128)0, unsigned short: (integer)0, int: (integer)0, \
                      unsigned: (integer)0, long: (integer)0, unsigned long: (integer)0, long long: (integer)0, \
                      unsigned long long: (integer)0, default: given)) name = given

struct span { const char *pointer; integer first, limit; };
#define SPAN(p, a, b) \
  (struct span) { (char *)(p), (uintptr_t)(p) + (integer)(a) * sizeof *(p), \
                  (uintptr_t)(p) + ((integer)(b) + 1) * sizeof *(p) }

static int depth;
static void swap(void) { struct memory other = now; now = old, old = other; }
#define acsl_old(e) ({ if (!depth++) swap(); __auto_type was = (e); if (!--depth) swap(); was; })
#define FORALL(k, body) ({ int all = 1; for (integer k = -2; all && k < 3 * SLOT; k++) all = (body); all; })

// The slot, or -1.
static int acsl_base_addr(const void *p) {
  uintptr_t offset = (uintptr_t)p - (uintptr_t)now.bytes;
  return offset < sizeof now.bytes ? offset / SLOT : -1;
}

// What lies outside the slots came from libc, and a read of it would crash if it were not valid.
static int acsl_valid(struct span s) {
  int slot = acsl_base_addr(s.pointer);
  if (s.limit <= s.first) return 1;
  if (slot < 0) return s.pointer && s.pointer != block;
  return (uintptr_t)now.bytes[slot] <= s.first && s.limit <= (uintptr_t)now.bytes[slot + 1];
}

static int acsl_separated(struct span a, struct span b) {
  return a.limit <= a.first || b.limit <= b.first || a.limit <= b.first || b.limit <= a.first;
}

static int acsl_subset(struct span a, struct span b) { return b.first <= a.first && a.limit <= b.limit; }

static integer acsl_strlen(const char *s) {
  for (int k = 0; acsl_valid(SPAN(s, 0, k)); k++)
    if (!s[k]) return k;
  return -1;
}

static int acsl_strchr(const char *s, char c) { return !FORALL(k, k < 0 || k > acsl_strlen(s) || s[k] != c); }

// The axioms say only when it is 0.
static int acsl_strncmp(const char *a, const char *b, size_t n) {
  for (size_t k = 0; k < n && (a[k] || b[k]); k++)
    if (a[k] != b[k]) return strncmp(a, b, n) ?: 1;
  return 0;
}

static size_t heap_in_use(void) { struct mallinfo2 heap = mallinfo2(); return heap.uordblks + heap.hblkhd; }

// The heap has shrunk, the new block apart. The slack is for the blocks' headers.
static int acsl_allocable(void *p) {
  size_t added = allocated ? malloc_usable_size(allocated) + 16 : 0;
  return p == block && heap_in_use() - added + 8 < heap_before;
}

#define acsl_freeable(p) ((p) == block && !acsl_allocable(p))
#define acsl_fresh(p, size) (malloc_usable_size(p) >= (size))
#define acsl_strcmp(a, b) acsl_strncmp(a, b, INT_MAX)
#define acsl_valid_read acsl_valid
#define acsl_initialized acsl_valid
#define valid_string(s) (acsl_strlen(s) >= 0)
#define valid_read_string valid_string
#define valid_read_nstring(s, n) (acsl_valid(SPAN(s, 0, n - 1)) || valid_string(s))
#define acsl_is_finite(x) ((x) - (x) == 0)
#define acsl_min(a, b) ((a) < (b) ? (a) : (b))
#define acsl_abs(x) ((x) < 0 ? -(x) : (x))
#define acsl_null ((void *)0)
#define acsl_true 1
#define acsl_false 0
#define IS_STANDARD_stream 0
#define __fc_rand_max RAND_MAX
#define __fc_strtok_ptr now.strtok_next

// One call.

static void before(void) { old = now, heap_before = heap_in_use(), errno = UNTOUCHED; }

static void after(int may_set_errno, void *new_block) {
  check(may_set_errno || errno == UNTOUCHED, "it sets errno");
  allocated = new_block;
}

static void allow(struct span s) {
  for (size_t k = 0; k < sizeof now; k++) allowed[k] |= s.first <= (uintptr_t)&now + k && (uintptr_t)&now + k < s.limit;
}

static void check_frame(void) {
  for (size_t k = 0; k < sizeof now; k++)
    check(allowed[k] || ((char *)&now)[k] == ((char *)&old)[k], "it writes outside its frame"), allowed[k] = 0;
}

#define NEVER_RETURNS(call) if (fork()) wait(0); else call, check(0, "it returns")

// Its description leaves the room to an entry.
#define BEFORE_sprintf if (!acsl_valid(SPAN(dest, 0, strlen(format)))) continue

// With no delimiter, strtok shows where it had stopped, unless that is the end of the text.
#define AFTER_strtok now.strtok_next = strtok(0, "") ?: strchr(returned ?: s ?: now.strtok_next, 0)

static void run(const char *name, void (*test)(void)) {
  int status;
  tested = name;
  if (fork() == 0) {
    setrlimit(RLIMIT_AS, &(struct rlimit){ 1 << 28, 1 << 28 }), setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    report = dup(1);
    freopen("test.c", "r", stdin), freopen("/dev/null", "w", stdout), freopen("/dev/null", "w", stderr);
    test(), _exit(0);
  }
  wait(&status);
  if (status) dprintf(1, "%s: it crashes\n", name);
}
