// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID|UNSOUND_WARNING
// flags: --level safety
// Wrong: the array has two cells, whatever its initialiser.
#include <wchar.h>
int third(void) {
  wchar_t text[2] = L"abc";
  return text[2];
}
