// The result of a call is a write.
// says: step writes level
int level, other;
/*@ meta \prop, \name(constant), \targets(\callees(run)), \context(\writing), \separated(\written, &level); */

/*@ assigns \nothing; */
int pick(void) { return 3; }

void step(void) {
#ifndef BROKEN
  other = pick();
#else
  level = pick(); // fails
#endif
}
void run(void) { step(); }
void setup(void) { level = 1; }
