// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// reason: follows the links
#include <stddef.h>
struct node { struct node *next; int value; };
/*@ requires head == \null || \valid(head); assigns \nothing; */
int last(const struct node *head) {
  int value = 0;
  /*@ loop assigns head, value; */
  for (; head != NULL; head = head->next) value = head->value;
  return value;
}
