// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level safety --infer --timeout 2
// cause: wrong
// reason: of word, `d[0] << 24` overflows
// Wrong: a byte above 127 is shifted into the sign.
static unsigned word(const unsigned char *d) {
  unsigned low = d[1];
  return (d[0] << 24) | low;
}
/*@ requires \valid_read(d + (0 .. 1)); */
unsigned api(const unsigned char *d) { return word(d); }
