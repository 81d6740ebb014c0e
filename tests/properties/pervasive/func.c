// One function alone may arm the device.
// says: tick writes armed
int armed, ticks;

void arm(void) { armed = 1; }

void tick(void) {
  ticks = 1;
#ifdef BROKEN
  armed = 0; // fails
#endif
}

/*@ meta \prop, \name(only_arm), \targets(\ALL), \context(\writing), \func == arm || \separated(\written, &armed); */
