// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the tag has no null character, though strcmp stops at its first.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
int main(void) { char tag[EITHER(5, 4)] = "RIFF"; return strcmp(tag, "WAVE") == 0; }
