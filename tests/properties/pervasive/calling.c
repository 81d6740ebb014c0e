// Only an administrator's path reaches wipe.
// says: handle calls wipe
int admin;
/*@ meta \prop, \name(guarded), \targets(\in_file("calling.c")), \context(\calling),
      \fguard(\called == wipe) ==> admin; */

/*@ assigns \nothing; */
void wipe(void) {}
/*@ assigns \nothing; */
int audit(int code) { return code; }

/*@ assigns \nothing; */
void handle(int code) {
  audit(code);
#ifndef BROKEN
  if (admin)
#endif
    wipe(); // fails
}
