// expect: GOAL_NOT_VALID | PROVER_TIMEOUT
// cause: wrong
// says: text = (char const[
#include <string.h>

/*@ assigns \nothing; ensures \result == (c == ' ' ? 1 : 0); */
static int is_blank(char c) { return c == ' '; }

/*@ requires valid_read_string(text) && strlen(text) < 100;
    assigns \nothing;
    ensures text[\result] != 0; */
int indent(const char *text) {
  int at = 0;
  /*@ loop invariant 0 <= at <= strlen(text); loop assigns at; loop variant strlen(text) - at; */
  while (is_blank(text[at])) at++;
  return at;
}
