// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: memset writes what the pervasive property keep forbids
// Wrong: memset of the whole structure writes cfg.lock.
#include <string.h>
struct c { char a[4]; int lock; } cfg;
/*@ meta \prop, \name(keep), \targets(\ALL), \context(\writing), \separated(\written, &cfg.lock); */
void f(void) { memset(&cfg, 0, sizeof cfg); }
