// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: copy by_memcpy by_strcpy of_any_record through_memory by_row load as_float on_the_heap literals
// fails: wild_length modulo twice step same_object set_id of_a_string copied
// fails: jump_past drop renamed two_structures two_members first_is_volatile asserted as_bool larger_type
// Eva is given each obligation. The loop has too many executions to run them all. With WRONG, each case fails.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile unsigned in;
struct user { char name[4]; char code[8]; int admin; } user, users[20];
struct span { char *data; };
int grid[3][4];

void copy(char *to, const char *from) { while (*from) *to++ = *from++; }
void by_memcpy(void) { memcpy(user.name, "0123456789", in % EITHER(5, 6)); }
void by_strcpy(char *to) { strcpy(to, EITHER("abc", "abcd")); }
void of_any_record(char *name) { name[in % EITHER(4, 5)] = 0; }
void through_memory(struct span *s) { s->data[in % EITHER(8, 9)] = 0; }
void by_row(int *row) { row[in % EITHER(4, 5)] = 0; }

unsigned char raw[16] __attribute__((aligned(4)));
uint32_t load(const unsigned char *at) { return *(const uint32_t *)at; }
float as_float(void *p) { return *(float *)p; }
int on_the_heap(void) {
  void *block = calloc(2, sizeof(int));
  if (!block) return 0;
  ((float *)block)[EITHER(1, 0)] = 0;
  int first = *(int *)block;
  free(block);
  return first;
}

int literals(const char *a, const char *b) { return a == b; }
int wild_length(char *p, char *end, size_t length) { return p + length >= end; }
int modulo(int x) { return x % EITHER(-2, -1); }
unsigned twice(unsigned *p, unsigned *q) { return (*p)++ + (*q)++; }
int flag;
void step(void) { /*@ assert flag == 0; */ }
void work(void) { step(); }
void set(int *restrict a, int *restrict b) { *a = 1; *b = 2; }
void same_object(int *a, int *b) { set(a, b); }
struct { EITHER(, const) int id; } account;
void set_id(int *id) { *id = 1; }

size_t of_a_string(void) { char s[2]; if (EITHER(1, in)) s[0] = 'a'; s[1] = 0; return strlen(s); }
struct two { int a, b; } kept;
void keep(void) { struct two t; t.a = 0; if (EITHER(1, in)) t.b = 0; kept = t; }
int copied(void) { keep(); return kept.b; }

int jump_past(void) { EITHER(int rc = 0, ); if (in) goto out; EITHER(, int) rc = 1; out: return rc; }
int drop(int *p, int now) { if (now) free(p); return 1; }
void stored_after_free(void) { int *p = malloc(sizeof *p); if (p) *p = drop(p, EITHER(0, in)); }
int renamed(void) { int i = 0, i_0 = 0; { int i = in % EITHER(4, 5); { int i_1 = 0; return grid[0][i] + i_0 + i_1; } } }
struct one { int a; };
struct another { int b; };
int two_structures(void) {
  void *block = calloc(1, sizeof(int));
  if (!block) return 0;
  ((struct one *)block)->a = 1;
  return EITHER(((struct one *)block)->a, ((struct another *)block)->b);
}
union number { int i; float f; } first, second;
void two_members(int *i, float *f) { *i = 1; *f = 2; }
struct { EITHER(, volatile) int a; int b; } device;
int first_is_volatile(void) { return *(int *)&device; }
void asserted(const char *text) { const char *a = "ab", *b = EITHER(text, "ab"); /*@ assert a != b; */ }
int as_bool(void) { union { _Bool b; unsigned char c; } u; int a[2] = {0}; u.c = in & EITHER(1, 3); return a[u.b]; }
struct halves { int a[2], b[2]; } halves;
void larger_type(void) { int (*row)[EITHER(2, 4)] = (void *)halves.a; (*row)[EITHER(1, 3)] = 1; }

int main(void) {
  char text[4] = "abc";
  unsigned counts[2] = {0};
  int whole = 0, other = 0;
  float real = 0;
  struct span span = {user.code};
  while (in)
    switch (in) {
    case 0: copy(user.name, EITHER("bob", "alice")); copy(user.code, "alice"); break;
    case 1: by_memcpy(); break;
    case 2: by_strcpy(user.name); break;
    case 3: of_any_record(users[in % 19].name); break;
    case 4: through_memory(&span); break;
    case 5: by_row(grid[in % 2]); break;
    case 6: load(raw + EITHER(4, 2)); break;
    case 7: as_float(EITHER(&real, &whole)); break;
    case 8: on_the_heap(); break;
    case 9: literals("abc", EITHER(text, "abc")); break;
    case 10: wild_length(text, text + 4, in % EITHER(5, 6)); break;
    case 11: modulo(in); break;
    case 12: twice(&counts[0], &counts[EITHER(1, 0)]); break;
    case 13: flag = 0; work(); flag = EITHER(0, 1); work(); break;
    case 14: same_object(&whole, EITHER(&other, &whole)); break;
    case 15: set_id((int *)&account.id); break;
    case 16: of_a_string(); break;
    case 17: copied(); break;
    case 18: jump_past(); break;
    case 19: stored_after_free(); break;
    case 20: renamed(); break;
    case 21: two_structures(); break;
    case 22: two_members(&first.i, &EITHER(second, first).f); break;
    case 23: first_is_volatile(); break;
    case 24: asserted(text); break;
    case 25: as_bool(); break;
    case 26: larger_type(); break;
    }
  return 0;
}
