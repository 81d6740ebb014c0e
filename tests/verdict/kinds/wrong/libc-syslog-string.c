// expect: ASSUMED_CALLEE_CONTRACT|UNSOUND_WARNING
// unsanitized: no sanitizer watches syslog
// flags: --level safety
// Wrong: the %s argument has no terminator.
#include <syslog.h>
/*@ assigns \nothing; */
void note(void) { char tag[2] = { 'o', 'k' }; syslog(LOG_INFO, "%s", tag); }
