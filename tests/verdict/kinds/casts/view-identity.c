// expect: safe
// flags: --level safety
// twin: WRONG
// fails: after_free two_addresses across_padding in_an_assertion
// With WRONG, the copy that stands for an object's bytes, or WP's cells, would differ from the real memory.
#include <stdint.h>
#include <stdlib.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif

/*@ requires \valid_read(p) && \freeable(block); */
int after_free(const int *p, char *block) {
  const uint8_t *bytes = (const uint8_t *)p;
  EITHER(, free(block));
  return bytes[0];
}

/*@ assigns \nothing; ensures \result == EITHER(1, (a != b)); */
int differ(const uint8_t *a, const uint8_t *b) { return EITHER(1, a != b); }
/*@ requires \valid_read(p); */
int two_addresses(const int *p) {
  const uint8_t *a = (const uint8_t *)p, *b = (const uint8_t *)p;
  return 10 / differ(a, b);
}

struct outer { struct { int i; char c; } in; char d; };
/*@ requires \valid(p); */
int across_padding(struct outer *p) { char *c = &p->in.c; return 10 / (c + 1 == EITHER(&p->in.c + 1, &p->d)); }
/*@ requires \valid(p); */
void in_an_assertion(struct outer *p) { /*@ assert EITHER(&p->in.c != &p->d, &p->in.c + 1 == &p->d); */ }
