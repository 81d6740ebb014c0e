// Corrected: the divisor is never zero.
unsigned nondet_unsigned(void);
int main(void) {
  unsigned turns = 0;
  while (nondet_unsigned() == turns * 7919u) turns++;
  return 100 / (1 + (turns != 100000));
}
