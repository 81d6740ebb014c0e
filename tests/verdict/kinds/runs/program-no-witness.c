// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: `u * 10` overflows
// Wrong: ten digits after the point overflow the unit.
#include <stdint.h>
#include "__fc_builtin.h"
static int decimal(const char *s, int32_t *mant, int32_t *unit) {
  int32_t m = 0, u = 0;
  for (; *s; s++) {
    if (*s == '.' && u == 0) { u = 1; continue; }
    if (*s < '0' || *s > '9') return -1;
    int d = *s - '0';
    if (m > (INT32_MAX - d) / 10) return -1;
    m = m * 10 + d;
    if (u) u *= 10;
  }
  *mant = m; *unit = u;
  return 0;
}
int main(void) {
  char field[16] = "";
  for (int i = 0; i < 15; i++) field[i] = Frama_C_interval(0, 127);
  int32_t m, u;
  return decimal(field, &m, &u);
}
