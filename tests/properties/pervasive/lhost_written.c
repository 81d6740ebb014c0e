// No member or cell of the settings is written.
// says: writes settings.limits[i]
struct table { int mode; int limits[4]; } settings, scratch;

/*@ meta \prop, \name(frozen), \targets(\ALL), \context(\writing), \flags(proof:deduce),
      \tguard(\lhost_written != &settings); */

/*@ requires 0 <= i < 4; */
void note(int i) {
  scratch.mode = 1;
#ifdef BROKEN
  settings.limits[i] = 0; // fails
#else
  scratch.limits[i] = settings.limits[i];
#endif
}
