// expect: ALARM_NOT_VALID | GOAL_NOT_VALID
// flags: --lib-entry
// cause: wrong
// says: parts = 0
int parts = 4;

int main(void) {
  int share = 100 / parts;
  parts = 1;
  return share;
}
