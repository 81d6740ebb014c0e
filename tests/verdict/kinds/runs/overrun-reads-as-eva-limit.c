// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// cause: wrong
// reason: is out of bounds: the index is 6
// Wrong: a seventh line is added.
struct log { int line[6]; unsigned count; };
static void add(struct log *l, int v) { l->line[l->count++] = v; }
int main(void) { struct log l = {{0}, 0}; for (int i = 0; i <= 6; i++) add(&l, i); return 0; }
