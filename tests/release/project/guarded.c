int level;
/*@ meta \prop, \name(constant), \targets(\ALL), \context(\writing), \separated(\written, &level); */
void step(void) { level = 1; }
