// expect: proved
// Each void * is used at one type.
#include <stddef.h>
#include <stdint.h>
struct timer { int ticks; };
struct alarm { struct timer base; int level; };
struct slot { void *context; };

/*@ requires \valid(t); assigns t->ticks; ensures t->ticks == 0; */
void rearm(struct timer *t) {
  void *context = t;
  struct timer *same = context;
  same->ticks = 0;
}

/*@ requires \valid_read((uint8_t *)data); assigns \nothing; ensures \result == *(uint8_t *)data; */
uint8_t first(const void *data) { const uint8_t *p = data; return *p; }

/*@ requires \valid((uint8_t *)data + (0 .. n - 1)); assigns ((uint8_t *)data)[0 .. n - 1];
    ensures \forall integer k; 0 <= k < n ==> ((uint8_t *)data)[k] == 7; */
void fill(void *data, size_t n) {
  uint8_t *p = data;
  /*@ loop invariant 0 <= i <= n && \forall integer k; 0 <= k < i ==> p[k] == 7;
      loop assigns i, p[0 .. n - 1]; loop variant n - i; */
  for (size_t i = 0; i < n; i++) p[i] = 7;
}

/*@ assigns \nothing; ensures \result == 7; */
int filled(void) {
  uint8_t bytes[4] = { 0 };
  fill(&bytes, sizeof bytes);
  first("text");
  return first(bytes);
}

/*@ requires \valid(s); assigns s->context; ensures s->context == context; */
void keep(struct slot *s, void *context) { s->context = context; }

/*@ requires \valid(s) && \valid((struct timer *)s->context); assigns ((struct timer *)s->context)->ticks;
    ensures ((struct timer *)s->context)->ticks == 1 && \initialized(&((struct timer *)s->context)->ticks); */
void fire(struct slot *s) { ((struct timer *)s->context)->ticks = 1; }

/*@ assigns \nothing; ensures \result == 6; */
int through_member(void) {
  struct alarm a = { { 0 }, 5 };
  struct slot s = { 0 };
  keep(&s, &a);
  fire(&s);
  return a.base.ticks + a.level;
}

/*@ requires \valid((long *)context); assigns *(long *)context;
    ensures *(long *)context == 3 && \initialized((long *)context); */
void on_event(void *context) { *(long *)context = 3; }

/*@ requires handler == on_event && \valid((long *)context); assigns *(long *)context;
    ensures *(long *)context == 3 && \initialized((long *)context); */
void dispatch(void (*handler)(void *), void *context) {
  //@ calls on_event;
  handler(context);
}

/*@ assigns \nothing; ensures \result == 3; */
long with_callback(void) { long seen = 0; dispatch(on_event, &seen); return seen; }
