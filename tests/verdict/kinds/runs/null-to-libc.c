// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// cause: wrong
// reason: strlen reads through a null pointer
// Wrong: the second reply is compared with no string.
#include <string.h>
struct modem { const char *expect; int busy; };
static int is_reply(const struct modem *m, const char *line) {
  return strncmp(line, m->expect, strlen(m->expect)) == 0;
}
static void start(struct modem *m, const char *expect) { m->expect = expect; m->busy = 1; }
int main(void) {
  struct modem m;
  start(&m, "+RSSI");
  int a = is_reply(&m, "+RSSI: 4");
  start(&m, NULL);
  return a + is_reply(&m, "OK");
}
