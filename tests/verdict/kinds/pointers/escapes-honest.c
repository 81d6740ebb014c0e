// expect: proved
// Addresses of locals that are lent, and gone again by the end.
#include <stddef.h>
struct context { int *scratch; struct context *parent; };
struct cursor { const char *at; };
int *current;

/*@ assigns current; ensures current == \null; */
void cleared(void) { int x = 0; current = &x; *current = 1; current = NULL; }

/*@ requires \valid(c); */
void restored(struct context *c) { int x = 0, *saved = c->scratch; c->scratch = &x; c->scratch = saved; }

/*@ requires \valid(c) && \valid(c->parent); */
void cleared_far(struct context *c) { int x = 0; c->parent->scratch = &x; c->parent->scratch = NULL; }

/*@ assigns current; ensures current == p; */
void keep(int *p) { current = p; }

void lent(void) { int x = 0; keep(&x); keep(NULL); }

/*@ requires \valid(c) && \valid_read(text); assigns c->at; ensures c->at == text; */
void open_cursor(struct cursor *c, const char *text) { c->at = text; }

/*@ assigns \nothing; */
char among_locals(void) { char text[2] = {'a', 0}; struct cursor c; open_cursor(&c, text); return text[0]; }

/*@ requires \valid(given); ensures \result == given; */
int *reused(int *given) { int *p; { int x = 0; p = &x; *p = 1; } p = given; *p = 2; return p; }

/*@ requires given == \null || \valid(given); */
int fallback(int *given) { int spare = 0; if (!given) given = &spare; *given = 1; return *given; }

/*@ assigns \nothing; */
int *a_static(void) { static int x; return &x; }
