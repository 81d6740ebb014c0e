// expect: ASSUMED_CALLEE_CONTRACT|EVA_NOT_RUN
// flags: --level program --exclude excluded-input.h
// Wrong: this function has a body, which sets count to 1.
#include "excluded-input.h"
int main(void) {
  nondet_int();
  return 10 / (count - 1);
}
