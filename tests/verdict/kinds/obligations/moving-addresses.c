// expect: safe
// flags: --level safety
// twin: WRONG
// fails: two_objects each_turn pushes hex through_a_pointer
// One expression may name another place later. With WRONG, each case fails.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct record { char name[2]; unsigned char id; } first, second;
void two_objects(void) {
  char *names[2];
  struct record *r = &first;
  names[0] = r->name;
  r = &second;
  names[1] = r->name;
  names[0][EITHER(1, 2)] = 0;
}
void each_turn(void) {
  struct record *r = &first;
  struct { char *name; } kept = {0};
  /*@ loop invariant 0 <= i <= 2 && (r == &first || r == &second) && (i == 0 ==> r == &first);
      loop invariant i > 0 ==> kept.name == &first.name[0];
      loop assigns i, r, kept; */
  for (int i = 0; i < 2; i++) {
    char *name = r->name;
    if (i == 0) kept.name = name;
    r = &second;
  }
  kept.name[EITHER(1, 2)] = 0;
}

struct stack { int *items[4], count; };
int lasting;
/*@ requires \valid(s) && 0 <= s->count < 3; assigns s->items[s->count], s->count;
    ensures s->count == \old(s->count) + 1 && s->items[\old(s->count)] == p; */
void push(struct stack *s, int *p) { s->items[s->count++] = p; }
/*@ requires \valid(s) && s->count == 0 && s->items[1] == \null; */
void pushes(struct stack *s) { int own = 1; push(s, EITHER(&lasting, &own)); }

/*@ requires x < EITHER(17, 18); assigns \nothing; */
char hex(unsigned x) { return "0123456789abcdef"[x]; }

/*@ requires 0 <= n; decreases n; assigns \nothing; ensures \result == 0; */
int through_a_pointer(int n) { int (*again)(int) = through_a_pointer; return n ? again(n - EITHER(1, 2)) : 0; }
