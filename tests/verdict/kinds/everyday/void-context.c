// expect: proved
struct timer { int ticks; };
/*@ requires \valid(t); assigns t->ticks; ensures t->ticks == 0; */
void rearm(struct timer *t) {
  void *context = t;
  struct timer *same = context;
  same->ticks = 0;
}
