// expect: safe
// flags: --level safety
// twin: WRONG
// fails: own_link forward in_condition outlives two_tokens negated
// With WRONG, each holds only as Frama-C, or a contract of sscanf, would misread it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
#include <string.h>
struct node { struct node *next; char data[32]; };
enum { LIMIT = 1 };

/*@ ensures \result >= 32; */
unsigned long own_link(void) {
#ifdef WRONG
  struct node { struct node *next; };
#endif
  struct node first;
  return sizeof *first.next;
}

/*@ ensures \result >= 32; */
unsigned long forward(void) {
#ifdef WRONG
  struct node;
#endif
  struct node *p;
#ifdef WRONG
  struct node { char data[1]; };
#endif
  return sizeof *p;
}

/*@ ensures \result == EITHER(1, 2); */
int in_condition(void) {
  if (sizeof(enum { EITHER(OTHER, LIMIT) = 2 })) {}
  return LIMIT;
}

int outlives(void) {
  int count = EITHER(1, 0);
  { extern int EITHER(total, count); EITHER(total, count) = 1; }
  return 10 / count;
}
int total, count;

void two_tokens(void) {
  char first[8], second[8], copy[4];
  if (sscanf("ab cdefghi", "%3s %7s", first, EITHER(second, first)) == 2) strcpy(copy, first);
}

/*@ ensures \result == (a < b ? -1 : EITHER(0, 1)) - (a == 0 ? 1 : 0); */
int negated(int a, int b) { return -(a < b) + -!a; }
