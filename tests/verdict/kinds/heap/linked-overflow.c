// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// flags: --level safety
// says: signed_overflow
// Wrong: the sum may overflow, which is no part of the entry on the links.
#include <stddef.h>
struct node { struct node *next; int value; };
/*@ requires head == \null || \valid(head); assigns \nothing; */
int total(const struct node *head) {
  int sum = 0;
  /*@ loop assigns head, sum; */
  for (; head != NULL; head = head->next) sum += head->value;
  return sum;
}
